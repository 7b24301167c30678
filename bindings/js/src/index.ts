export { Game, STEPS_PER_SECOND, type AnswerRays, type Control, type Write } from "./Game.js";
export type { Link, LinkOptions, Socket } from "./Link.js";
export { GarrisonError } from "./Module.js";
export type { AbilityKind, Activity, EventKind, Kind, Leap, Order, Phase, State } from "./names.js";
export type { Nav, Path } from "./Nav.js";
export { Entity, Flag, Kit, NavHit } from "./structs.js";
export type { Ability, Action, Character, GameEvent, Id, Intent, Pose, Projectile, Vec3 } from "./structs.js";
export type { Bytes, Source } from "./wasm.js";
