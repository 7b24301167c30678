// The game's own rules of combat. With `outcome: game` the core only says that a blow connected.
import type { Character, GameEvent, Id, Vec3 } from "@garrison/ai";
import { Vector3 } from "three";
import { isSolid } from "./Collision";
import { cos, flatDistance, sin, turnBetween, yawTo } from "./maths";
import type { Play } from "./Play";

const GUARD_ARC = 200;
const AMBUSH = 3; // Times the damage, to an enemy that has no target.
const BLOCKED = 0.2; // What gets through a guard.
const PARRY_STAGGER = 1.4; // Seconds.
const [chest, mark] = [new Vector3(), new Vector3()];

/** What the game decided, for whoever draws it. */
export interface Cue {
  kind: "swing" | "dodged" | "blocked" | "parried" | "ambush";
  who: Id;
}

/** The hostile that a swing or a guard turns to: the nearest, with a liking for those towards `yaw`. */
export function pickFoe(play: Play, yaw: number): Readonly<Character> | undefined {
  const { position } = play.hero;
  let best, least = Infinity;
  for (const other of play.characters) {
    const gap = flatDistance(position, other.position) - other.radius;
    if (gap > play.hero.swing.reach + 2.5 || Math.abs(other.position.y - position.y) > 2.5 || !play.isHostile(other)) continue;
    const cost = gap + Math.abs(turnBetween(yaw, yawTo(position, other.position))) / 60;
    if (cost < least) [best, least] = [other, cost];
  }
  return best;
}

export function swing(play: Play): void {
  const { game, hero, collision } = play;
  const { damage, reach, arc } = hero.swing;
  chest.copy(hero.position).y += hero.height * 0.7;
  play.cues.push({ kind: "swing", who: hero.id });

  for (const other of play.characters) {
    const above = other.position.y - hero.position.y;
    if (!play.isHostile(other) || above > hero.height + 0.5 || above < -other.height) continue;
    if (flatDistance(hero.position, other.position) > reach + other.radius || !faces(play, other.position, arc))
      continue;
    mark.copy(other.position).y += other.height * 0.7;
    if (!collision.isClear(chest, mark)) continue;
    const isAmbush = other.target === 0 && other.health === other.maxHealth;
    if (isAmbush) play.cues.push({ kind: "ambush", who: other.id });
    game.damage(other.id, isAmbush ? damage * AMBUSH : damage, hero.id);
  }

  chest.y = hero.position.y + hero.height * 0.3;
  mark.set(sin(hero.yaw), 0, cos(hero.yaw));
  const nearest = collision.cast(chest, mark, reach);
  for (const solid of play.entities) {
    // The thing in the way is the one without which the way is longer.
    if (solid.kind === "destructible" && isSolid(solid) && collision.cast(chest, mark, reach, solid.id) > nearest)
      game.damage(solid.id, damage, hero.id);
  }
}

/** Answers a `struck`. */
export function takeBlow(play: Play, { who, other: by, amount, poiseDamage }: Readonly<GameEvent>): void {
  const { game, hero } = play;
  if (who !== hero.id) {
    game.damage(who, amount, by, poiseDamage);
    return;
  }
  const attacker = play.character(by);
  const isGuarded = hero.stance === "block" && (!attacker || faces(play, attacker.position, GUARD_ARC));
  if (hero.isSafe) {
    play.cues.push({ kind: "dodged", who });
  } else if (isGuarded && hero.isParrying) {
    play.cues.push({ kind: "parried", who });
    if (attacker && flatDistance(hero.position, attacker.position) < 5) game.interrupt(by, PARRY_STAGGER);
  } else if (isGuarded) {
    play.cues.push({ kind: "blocked", who });
    game.damage(who, amount * BLOCKED, by, 0);
  } else {
    game.damage(who, amount, by, poiseDamage);
    if (amount > 0 && hero.stance !== "climb") hero.enter("hurt");
  }
}

function faces({ hero }: Play, point: Vec3, arc: number): boolean {
  return Math.abs(turnBetween(hero.yaw, yawTo(hero.position, point))) <= arc / 2;
}
