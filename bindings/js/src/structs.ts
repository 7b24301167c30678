// The structs of garrison.h. None has padding, so each reads its fields one after another.
import * as names from "./names.js";

/** An entity, or 0 for none. It outlasts deaths, restores and reloads, and goes stale when the entity is removed. */
export type Id = number;

/** Metres, Y up, right-handed. A three.js or Babylon.js vector is one. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export const VEC3_SIZE = 24;
export const origin = (): Vec3 => ({ x: 0, y: 0, z: 0 });

/** A cursor in the module's memory. */
export class Reader {
  view: DataView = new DataView(new ArrayBuffer(0));
  at = 0;

  constructor(private readonly textOf: (word: number) => string) {}

  int(): number {
    return this.view.getInt32((this.at += 4) - 4, true);
  }

  uint(): number {
    return this.view.getUint32((this.at += 4) - 4, true);
  }

  float(): number {
    return this.view.getFloat32((this.at += 4) - 4, true);
  }

  word(): string {
    return this.textOf(this.uint());
  }

  choice<T>(choices: readonly T[]): T {
    return choices[this.int()] as T;
  }

  vec3(out: Vec3): Vec3 {
    out.x = this.view.getFloat64(this.at, true);
    out.y = this.view.getFloat64(this.at + 8, true);
    out.z = this.view.getFloat64(this.at + 16, true);
    this.at += VEC3_SIZE;
    return out;
  }
}

export interface Struct {
  /** @internal */
  read(from: Reader): void;
}

/** A field that its kind has no use for is 0 or empty. */
export class GameEvent {
  static readonly size = 64;
  kind: names.EventKind = "fired";
  frame = 0;
  who: Id = 0;
  /** The target, attacker, healer, killer or markup, or where an order led. */
  other: Id = 0;
  ability = "";
  move = "";
  /** Of a miss: "out_of_range", "out_of_arc", "blocked", "dodged", "evaded"... Of a failed spawn: a sentence. */
  reason = "";
  /** The health lost or restored. For `struck`, the blow before armor. */
  amount = 0;
  poiseDamage = 0;
  /** What is left. */
  health = 0;
  /** From 1. */
  wave = 0;
  /** Of a threshold, as are the rest. */
  percent = 0;
  armor = 0;
  materialSlot = "";
  socket = "";
  effect = "";

  /** @internal */
  read(from: Reader): void {
    this.kind = from.choice(names.EVENT_KINDS);
    this.frame = from.int();
    this.who = from.uint();
    this.other = from.uint();
    this.ability = from.word();
    this.move = from.word();
    this.reason = from.word();
    this.amount = from.float();
    this.poiseDamage = from.float();
    this.health = from.float();
    this.wave = from.int();
    this.percent = from.float();
    this.armor = from.float();
    this.materialSlot = from.word();
    this.socket = from.word();
    this.effect = from.word();
  }
}

/** The bits of a character's `flags`. One that is `rooted` neither turns nor walks, but for a lunge. */
export const Flag = {
  player: 1, crouching: 2, staggered: 4, rooted: 8, gameMoves: 16, gameTimes: 32, sprinting: 64, dodging: 128, safe: 256,
} as const;

export class Character {
  static readonly size = 128;
  /** Its feet. */
  readonly position = origin();
  /** Metres a second, on the ground plane. */
  readonly velocity = origin();
  id: Id = 0;
  /** Its enemy type. Empty for a player. */
  type = "";
  faction = "";
  flags = 0;
  /** Degrees: 0 faces +Z and 90 faces +X. */
  yaw = 0;
  radius = 0;
  height = 0;
  health = 0;
  maxHealth = 0;
  armor = 0;
  /** What is left of it. */
  poise = 0;
  /** From 0 to 1. */
  suspicion = 0;
  activity: names.Activity = "standing";
  order: names.Order = "none";
  /** The one that it is in. */
  leap: names.Leap = "none";
  target: Id = 0;
  /** The one that it is making. */
  move = "";
  thresholdsPassed = 0;
  /** It moves once in this many frames, and may be animated as seldom. */
  updateEvery = 0;
  /** The frame in which this life began. */
  bornAt = 0;

  has(flag: keyof typeof Flag): boolean {
    return (this.flags & Flag[flag]) !== 0;
  }

  /** @internal */
  read(from: Reader): void {
    from.vec3(this.position);
    from.vec3(this.velocity);
    this.id = from.uint();
    this.type = from.word();
    this.faction = from.word();
    this.flags = from.uint();
    this.yaw = from.float();
    this.radius = from.float();
    this.height = from.float();
    this.health = from.float();
    this.maxHealth = from.float();
    this.armor = from.float();
    this.poise = from.float();
    this.suspicion = from.float();
    this.activity = from.choice(names.ACTIVITIES);
    this.order = from.choice(names.ORDERS);
    this.leap = from.choice(names.LEAPS);
    this.target = from.uint();
    this.move = from.word();
    this.thresholdsPassed = from.int();
    this.updateEvery = from.int();
    this.bornAt = from.int();
  }
}

/** How the core would move an enemy that the game moves. */
export class Intent {
  static readonly size = 112;
  /** Its feet, where it was last posed. */
  readonly position = origin();
  /** Metres a second. It avoids walls and other characters, follows slopes, and takes lunges and leaps. */
  readonly wantedVelocity = origin();
  /** Its own position if it means to stand. */
  readonly nextWaypoint = origin();
  /** Where `leap` or `nextLeap` puts it. */
  readonly leapEnd = origin();
  id: Id = 0;
  wantedYaw = 0;
  /** The one that `wantedVelocity` is taking it through. */
  leap: names.Leap = "none";
  /** The one that starts at `nextWaypoint`. */
  nextLeap: names.Leap = "none";

  /** @internal */
  read(from: Reader): void {
    from.vec3(this.position);
    from.vec3(this.wantedVelocity);
    from.vec3(this.nextWaypoint);
    from.vec3(this.leapEnd);
    this.id = from.uint();
    this.wantedYaw = from.float();
    this.leap = from.choice(names.LEAPS);
    this.nextLeap = from.choice(names.LEAPS);
  }
}

/** An ability that an enemy is using: all that an animation or a telegraph needs. */
export class Action {
  static readonly size = 80;
  /** It follows the target until the phase is `locked`. */
  readonly aim = origin();
  who: Id = 0;
  target: Id = 0;
  ability = "";
  kind: names.AbilityKind = "melee";
  phase: names.Phase = "aiming";
  /** A frame. */
  startedAt = 0;
  /** From 0 to 1 through the wind-up, and again through what follows it. */
  progress = 0;
  /** Of that. */
  secondsLeft = 0;
  /** Seconds, as authored. */
  windUp = 0;
  range = 0;
  /** Degrees. */
  arc = 0;
  /** Of an area. */
  radius = 0;
  /** Metres that it will yet advance. */
  lungeLeft = 0;
  /** Whether it is shot or thrown at `aim`. */
  isShot = false;

  /** @internal */
  read(from: Reader): void {
    from.vec3(this.aim);
    this.who = from.uint();
    this.target = from.uint();
    this.ability = from.word();
    this.kind = from.choice(names.ABILITY_KINDS);
    this.phase = from.choice(names.PHASES);
    this.startedAt = from.int();
    this.progress = from.float();
    this.secondsLeft = from.float();
    this.windUp = from.float();
    this.range = from.float();
    this.arc = from.float();
    this.radius = from.float();
    this.lungeLeft = from.float();
    this.isShot = from.uint() !== 0;
  }
}

export class Projectile {
  static readonly size = 56;
  readonly position = origin();
  /** Metres a second. */
  readonly velocity = origin();
  /** It may since have died. */
  by: Id = 0;
  ability = "";

  /** @internal */
  read(from: Reader): void {
    from.vec3(this.position);
    from.vec3(this.velocity);
    this.by = from.uint();
    this.ability = from.word();
  }
}

/** One ability of a character's present set. Times are in seconds. */
export class Ability {
  static readonly size = 68;
  name = "";
  next = "";
  kind: names.AbilityKind = "melee";
  isShot = false;
  amount = 0;
  range = 0;
  arc = 0;
  radius = 0;
  advance = 0;
  windUp = 0;
  aimLock = 0;
  duration = 0;
  recovery = 0;
  cooldown = 0;
  cooldownLeft = 0;
  /** False if it only follows another, and so needs no button. */
  opens = false;
  holdsStill = false;

  /** @internal */
  read(from: Reader): void {
    this.name = from.word();
    this.next = from.word();
    this.kind = from.choice(names.ABILITY_KINDS);
    this.isShot = from.uint() !== 0;
    this.amount = from.float();
    this.range = from.float();
    this.arc = from.float();
    this.radius = from.float();
    this.advance = from.float();
    this.windUp = from.float();
    this.aimLock = from.float();
    this.duration = from.float();
    this.recovery = from.float();
    this.cooldown = from.float();
    this.cooldownLeft = from.float();
    this.opens = from.uint() !== 0;
    this.holdsStill = from.uint() !== 0;
  }
}

/** How a player's kit moves it. A speed or a time of 0 means that it has no sprint, or no dodge. */
export class Kit {
  static readonly size = 56;
  /** Of the dodge or lunge that the next frame would carry it on with. */
  readonly carriedVelocity = origin();
  speed = 0;
  sprintSpeed = 0;
  dodgeTime = 0;
  dodgeDistance = 0;
  dodgeSafeFrom = 0;
  dodgeSafeTime = 0;
  dodgeCooldown = 0;
  dodgeCooldownLeft = 0;

  /** @internal */
  read(from: Reader): void {
    from.vec3(this.carriedVelocity);
    this.speed = from.float();
    this.sprintSpeed = from.float();
    this.dodgeTime = from.float();
    this.dodgeDistance = from.float();
    this.dodgeSafeFrom = from.float();
    this.dodgeSafeTime = from.float();
    this.dodgeCooldown = from.float();
    this.dodgeCooldownLeft = from.float();
  }
}

export class Entity {
  static readonly size = 88;
  /** Of its body if it has one. For a box, the centre of its bottom face. */
  readonly position = origin();
  /** Of a door or a destructible, before its yaw. */
  readonly size = origin();
  id: Id = 0;
  name = "";
  kind: names.Kind = "marker";
  state: names.State = "idle";
  enabled = false;
  yaw = 0;
  /** Of a living body. */
  health = 0;
  maxHealth = 0;
  /** A placer's enemy type. */
  type = "";
  /** The last that a player came near. */
  checkpoint: Id = 0;

  /** @internal */
  read(from: Reader): void {
    from.vec3(this.position);
    from.vec3(this.size);
    this.id = from.uint();
    this.name = from.word();
    this.kind = from.choice(names.KINDS);
    this.state = from.choice(names.STATES);
    this.enabled = from.uint() !== 0;
    this.yaw = from.float();
    this.health = from.float();
    this.maxHealth = from.float();
    this.type = from.word();
    this.checkpoint = from.uint();
  }
}

export class NavHit {
  static readonly size = 56;
  /** Where the walk ended. */
  readonly position = origin();
  /** Of the edge that stopped it, facing the walker. */
  readonly normal = origin();
  blocked = false;
  distance = 0;

  /** @internal */
  read(from: Reader): void {
    from.vec3(this.position);
    from.vec3(this.normal);
    this.blocked = from.uint() !== 0;
    this.distance = from.float();
  }
}

/** GARRISON_UNSET. */
export const UNSET = -1e30;

export interface Pose {
  who: Id;
  /** Its feet. The core rounds this to 1 mm, and the angles to 0.1 degrees. */
  position: Vec3;
  yaw?: number;
  /** How far a player looks up. */
  pitch?: number;
}

export const POSE_SIZE = 40;

export function writeVec3(view: DataView, at: number, point: Vec3): void {
  view.setFloat64(at, point.x, true);
  view.setFloat64(at + 8, point.y, true);
  view.setFloat64(at + 16, point.z, true);
}

export function writePose(view: DataView, at: number, pose: Pose): void {
  writeVec3(view, at, pose.position);
  view.setUint32(at + 24, pose.who, true);
  view.setFloat32(at + 28, pose.yaw ?? UNSET, true);
  view.setFloat32(at + 32, pose.pitch ?? 0, true);
  view.setUint32(at + 36, 0, true);
}
