import type { Character, Vec3 } from "@garrison/ai";
import { Controls } from "../src/game/Hero";
import { flatDistance, STEP } from "../src/game/maths";
import type { Play } from "../src/game/Play";
import { isWindingUp } from "../src/game/Puppets";

/** A player that goes to a place and fights whatever wants to, with nothing but the `Controls`. */
export class Bot {
  private corners: Vec3[] = [];
  private stuckFor = 0;
  private readonly was = { x: 0, y: 0, z: 0 };

  constructor(private readonly play: Play) {}

  think(goal: Vec3): Controls {
    const { play } = this;
    const { position } = play.hero;
    const controls = new Controls();
    const distance = (other: Readonly<Character>) => flatDistance(position, other.position) - other.radius;
    const foe = play.characters.filter((other) => play.isHostile(other) && other.target !== 0)
      .sort((a, b) => distance(a) - distance(b))[0];
    const danger = this.secondsToBlow();

    if (danger < 0.15) controls.block = true;
    else if (foe && distance(foe) < 2 && Math.abs(foe.position.y - position.y) < 1 && danger > 0.45) {
      controls.move.set(foe.position.x - position.x, foe.position.z - position.z).setLength(0.1);
      controls.pressed = "attack";
    } else if (danger > 0.45) this.go(foe?.position ?? goal, controls);
    return controls;
  }

  private secondsToBlow(): number {
    const { actions, hero, game, puppets } = this.play;
    const isNear = (who: number) => flatDistance(this.play.character(who)?.position ?? hero.position, hero.position) < 6;
    return Math.min(
      ...actions.filter((one) => one.target === hero.id && isWindingUp(one) && !one.isShot && isNear(one.who))
        .filter(({ kind }) => kind === "melee" || kind === "area").map((one) => (1 - puppets.progressOf(one)) * one.windUp),
      ...game.projectiles().map(({ position, velocity }) =>
        flatDistance(position, hero.position) / Math.hypot(velocity.x, velocity.z) - 0.05),
    );
  }

  private go(to: Vec3, controls: Controls): void {
    const { game, hero } = this.play;
    if (game.frame % 15 === 0) this.corners = game.nav.path(hero.id, hero.position, to)?.corners.slice(1) ?? [to];
    while (this.corners[0] && flatDistance(this.corners[0], hero.position) < 0.3) this.corners.shift();
    const [next] = this.corners;
    if (!next) return;
    controls.move.set(next.x - hero.position.x, next.z - hero.position.z).normalize();
    this.stuckFor = hero.stance === "free" && flatDistance(this.was, hero.position) < 0.01 ? this.stuckFor + STEP : 0;
    Object.assign(this.was, hero.position);
    if (this.stuckFor > 0.3) controls.pressed = "jump";
  }
}
