// The enumerations of garrison.h, in its order, by the names that files use.

export const KINDS = [
  "player", "placer", "volume", "trigger_actor", "death_actor", "relay", "wave_spawner", "door", "destructible",
  "route", "markup_set", "markup", "nav_link", "checkpoint", "marker", "switch",
] as const;
export type Kind = (typeof KINDS)[number];

export const STATES = [
  "idle", "queued", "alive", "dead", "failed", "removed", "armed", "running", "pausing", "done", "open", "shut",
] as const;
export type State = (typeof STATES)[number];

export const ACTIVITIES = [
  "standing", "asleep", "returning", "patrolling", "wandering", "chasing", "searching", "seeking_shot", "fighting",
  "going_to_markup", "walking", "moving", "suspicious", "investigating", "looking", "obeying", "following",
] as const;
export type Activity = (typeof ACTIVITIES)[number];

export const ORDERS = ["none", "go", "posted", "follow", "hold"] as const;
export type Order = (typeof ORDERS)[number];

export const LEAPS = ["none", "drop", "mantle", "jump", "link"] as const;
export type Leap = (typeof LEAPS)[number];

export const ABILITY_KINDS = ["melee", "ranged", "area", "defend", "support", "custom"] as const;
export type AbilityKind = (typeof ABILITY_KINDS)[number];

export const PHASES = ["aiming", "locked", "lasting", "recovering"] as const;
export type Phase = (typeof PHASES)[number];

export const EVENT_KINDS = [
  "spawn_requested", "spawn_dropped", "spawn_failed", "spawned", "despawned", "target_changed", "ability", "damaged",
  "healed", "threshold", "died", "fired", "door_opened", "door_shut", "raised", "lowered", "respawned", "wave_started",
  "markup_chosen", "call_dropped", "landed", "missed", "interrupted", "staggered", "moved", "suspicious", "searching",
  "gave_up", "arrived", "struck", "added", "removed", "refused", "dodge", "evaded",
] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

export const OWNERS = ["unchanged", "core", "game"] as const;
export type Owner = (typeof OWNERS)[number];
