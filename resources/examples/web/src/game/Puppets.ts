import type { Action, Id, Pose } from "@garrison/ai";
import { Vector3 } from "three";
import { STEP, turnTowards } from "./maths";
import type { Play } from "./Play";

/** The enemy types that have animations of their own, with how far two paces take each, in metres. */
const GAITS: Partial<Record<string, number>> = { duellist: 2.6, knight: 2.4 };
/** For this many seconds after a hit, a wind-up plays at half speed. */
const FLINCH = 0.2;

class Puppet implements Pose {
  readonly position = new Vector3();
  yaw = 0;
  /** How far through its walk cycle it is. Each whole number is two paces. */
  cycle = 0;
  /** The frame in which its attack clip began, and the seconds of it that have played. */
  clipStart = -1;
  clipTime = 0;
  flinch = 0;

  constructor(
    readonly who: Id,
    readonly gait: number,
  ) {}
}

/** Enemies that the game moves and times, as root motion and animation events do. The core still decides and steers. */
export class Puppets {
  private readonly all = new Map<Id, Puppet>();
  private readonly poses: Pose[] = [];

  constructor(private readonly play: Play) {
    for (const { id, kind, type } of play.entities) {
      const gait = GAITS[type];
      if (kind !== "placer" || typeof gait !== "number") continue;
      play.game.control(id, { motion: "game", timing: "game" });
      this.all.set(id, new Puppet(id, gait));
    }
  }

  cycleOf(id: Id): number | undefined {
    return this.all.get(id)?.cycle;
  }

  /** From 0 to 1 through an ability's wind-up, and again through what follows, by whichever clock times it. */
  progressOf(action: Readonly<Action>): number {
    const puppet = this.all.get(action.who);
    if (!puppet || !isWindingUp(action)) return action.progress;
    return puppet.clipStart === action.startedAt ? Math.min(puppet.clipTime / Math.max(action.windUp, STEP), 1) : 0;
  }

  hurt(id: Id): void {
    const puppet = this.all.get(id);
    if (puppet) puppet.flinch = FLINCH;
  }

  update(): void {
    this.walk();
    this.attack();
  }

  private walk(): void {
    const { play, poses } = this;
    poses.length = 0;
    for (const intent of play.game.intents()) {
      const [puppet, character] = [this.all.get(intent.id), play.character(intent.id)];
      if (!puppet || !character) continue;
      const { wantedVelocity: wanted } = intent;
      puppet.cycle += (Math.hypot(wanted.x, wanted.z) * STEP) / puppet.gait;
      puppet.flinch -= STEP;
      // The root surges with each pace. A lunge or a leap is taken as the core gives it.
      const isWalking = intent.leap === "none" && !character.has("rooted");
      const surge = isWalking ? 1 + 0.2 * Math.cos(puppet.cycle * 4 * Math.PI) : 1;
      puppet.position.copy(intent.position).addScaledVector(wanted, surge * STEP);
      puppet.yaw = turnTowards(character.yaw, intent.wantedYaw, 540 * STEP);
      poses.push(puppet);
    }
    play.game.setPoses(poses);
  }

  /** A clip is stretched to the wind-up that the designer gave, and its last frame lands the blow. */
  private attack(): void {
    for (const action of this.play.actions) {
      const puppet = this.all.get(action.who);
      if (!puppet || !isWindingUp(action)) continue;
      if (puppet.clipStart !== action.startedAt) [puppet.clipStart, puppet.clipTime] = [action.startedAt, 0];
      puppet.clipTime += puppet.flinch > 0 ? STEP / 2 : STEP;
      if (puppet.clipTime >= action.windUp) this.play.game.land(action.who);
    }
  }
}

export const isWindingUp = ({ phase }: Readonly<Action>) => phase === "aiming" || phase === "locked";
