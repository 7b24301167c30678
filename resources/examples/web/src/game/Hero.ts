import type { Id, Vec3 } from "@garrison/ai";
import { Vector2, Vector3 } from "three";
import { Body } from "./Body";
import type { Collision } from "./Collision";
import type { Moves, Swing } from "./kit";
import type { BodyType } from "./layout";
import { cos, flatDistance, sin, STEP, turnTowards, yawOf, yawTo } from "./maths";

/** What the player asks for in one step. */
export class Controls {
  /** Along the world's X and Z, and at most 1 long. */
  readonly move = new Vector2();
  /** Held. */
  block = false;
  sprint = false;
  /** Pressed since the last step. A number is one of the kit's specials. */
  pressed: "attack" | "dodge" | "jump" | "crouch" | "use" | 0 | 1 | 2 | undefined;
}

// Times are in seconds.
export const PARRY = { window: 0.2, againAfter: 0.5 };
const FLINCH = 0.3;
/** A press this early still counts. */
const BUFFER = 0.3;
const CLIMB_SPEED = 4;

export type Stance = "free" | "attack" | "dodge" | "block" | "special" | "hurt" | "climb" | "dead";

/** The player's controller. It knows nothing of the AI. */
export class Hero extends Body {
  yaw = 0;
  stance: Stance = "free";
  /** How long it has been in that stance. */
  time = 0;
  /** Which swing of the combo it is making, or made last. */
  step = 0;
  isCrouching = false;
  isSprinting = false;
  private sinceDodge = Infinity;
  private wish: Controls["pressed"];
  private wishAge = 0;
  private sinceGuard = Infinity;
  private canParry = false;
  private readonly climbEnd = new Vector3();

  constructor(
    readonly id: Id,
    collision: Collision,
    readonly type: BodyType,
    public moves: Moves,
  ) {
    super(collision, type.radius, type.height);
  }

  get swing(): Swing {
    return this.moves.combo[this.step] ?? this.moves.combo[0];
  }

  get isSafe(): boolean {
    return this.stance === "dodge" && this.time >= this.moves.dodge.safeFrom && this.time < this.moves.dodge.safeUntil;
  }

  get isParrying(): boolean {
    return this.stance === "block" && this.canParry && this.time < PARRY.window;
  }

  /** True in the one step in which the blade connects. */
  get isStriking(): boolean {
    const { hitsAt } = this.swing;
    return this.stance === "attack" && this.time >= hitsAt && this.time - STEP < hitsAt;
  }

  enter(stance: Stance): void {
    this.stance = stance;
    this.time = 0;
    if (stance !== "free") this.isCrouching = false;
  }

  /** `foe` is whom a swing would turn to, and `ladder` where a jump would climb to. */
  update(controls: Controls, foe?: Vec3, ladder?: Vec3): void {
    this.time += STEP;
    this.wishAge += STEP;
    this.sinceGuard += STEP;
    this.sinceDodge += STEP;
    this.isSprinting = controls.sprint && this.moves.sprintSpeed > 0;
    if (typeof controls.pressed === "string" && controls.pressed !== "use") [this.wish, this.wishAge] = [controls.pressed, 0];
    else if (this.wishAge > BUFFER) this.wish = undefined;
    this.choose(controls, ladder);
    this.steer(controls.move, foe);
  }

  override move(): void {
    if (this.stance !== "climb") {
      super.move();
      return;
    }
    this.velocity.subVectors(this.climbEnd, this.position).divideScalar(STEP).clampLength(0, CLIMB_SPEED);
    this.position.addScaledVector(this.velocity, STEP);
    if (this.velocity.length() < 0.01) this.enter("free");
  }

  private choose({ move, block }: Controls, ladder?: Vec3): void {
    const { stance, time, wish, swing } = this, { combo, dodge } = this.moves;
    const guard = block ? Infinity : PARRY.window;
    const lasts = { attack: swing.lasts, dodge: dodge.lasts, hurt: FLINCH, block: guard, special: Infinity };
    const isOver = stance === "free" || (stance !== "dead" && stance !== "climb" && time >= lasts[stance]);
    // A defence may cut short the end of a swing, and a guard may be dropped for anything.
    const mayAct = isOver || stance === "block";
    const mayDefend = mayAct || (stance === "attack" && time > swing.hitsAt + 0.05);

    if (wish === "dodge" && mayDefend && this.isGrounded && this.sinceDodge >= dodge.againAfter) {
      this.sinceDodge = 0;
      if (move.lengthSq() > 0) this.yaw = yawOf(move.x, move.y);
      this.enter("dodge");
    } else if (wish === "attack" && mayAct) {
      this.step = stance === "attack" ? (this.step + 1) % combo.length : 0;
      this.enter("attack");
    } else if (wish === "jump" && isOver && this.isGrounded) {
      this.isCrouching = false;
      this.enter(ladder ? "climb" : "free");
      if (ladder) this.climbEnd.copy(ladder);
      else this.jump(this.type.max_mantle);
    } else if (wish === "crouch" && stance === "free") {
      this.isCrouching = !this.isCrouching;
    } else {
      if (block && mayDefend && stance !== "block") this.raiseGuard();
      else if (isOver && stance !== "free") this.enter("free");
      return;
    }
    this.wish = undefined;
  }

  private raiseGuard(): void {
    this.canParry = this.sinceGuard >= PARRY.againAfter;
    this.sinceGuard = 0;
    this.enter("block");
  }

  private steer(move: Vector2, foe?: Vec3): void {
    const { stance, time, velocity } = this;
    const isWindingUp = stance === "attack" && time < this.swing.hitsAt;
    const isAiming = isWindingUp || stance === "block" || stance === "special";
    if (isAiming && foe) this.yaw = turnTowards(this.yaw, yawTo(this.position, foe), 1400 * STEP);
    else if ((isAiming || stance === "free") && move.lengthSq() > 0)
      this.yaw = turnTowards(this.yaw, yawOf(move.x, move.y), 900 * STEP);

    if (stance === "dodge" || isWindingUp) {
      const stepsIn = !foe || flatDistance(this.position, foe) > 1.6;
      // A roll starts fast and slows, and covers its distance.
      const { distance, lasts } = this.moves.dodge;
      const speed = isWindingUp ? Number(stepsIn) * 4 : (distance / lasts) * (5 / 3 - (4 / 3) * (time / lasts));
      velocity.set(sin(this.yaw) * speed, velocity.y, cos(this.yaw) * speed);
      return;
    }
    const running = this.isSprinting ? this.moves.sprintSpeed / this.type.speed : 1;
    const pace = stance === "free" ? (this.isCrouching ? 0.5 : running) : stance === "block" ? 0.4 : 0;
    const grip = this.isGrounded ? 0.25 : 0.1;
    velocity.x += (move.x * pace * this.type.speed - velocity.x) * grip;
    velocity.z += (move.y * pace * this.type.speed - velocity.z) * grip;
  }
}
