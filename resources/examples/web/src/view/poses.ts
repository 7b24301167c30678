// Each character's animation, as a pose for each thing that it may be doing. A figure eases from one to the next.
import type { Action } from "@garrison/ai";
import type { Hero } from "../game/Hero";
import { isWindingUp } from "../game/Puppets";

/** Angles are in radians. An arm's is how far it is raised in front. */
export const REST = { lean: 0, twist: 0, sink: 0, left: 0, right: 0, sweep: 0, stance: 0, tumble: 0 };
export type Pose = typeof REST;

const pose = (changes: Partial<Pose>): Pose => ({ ...REST, ...changes });

const CUT = [
  pose({ lean: -0.15, twist: -1, right: 1.3, sweep: -1.1, stance: 0.3, sink: 0.03 }),
  pose({ lean: 0.35, twist: 0.9, right: -0.1, sweep: 0.7, stance: 0.55, sink: 0.07 }),
] as const;
const BACKHAND = [
  pose({ lean: 0.1, twist: 1.1, right: 0.9, sweep: 1, stance: 0.3, sink: 0.03 }),
  pose({ lean: 0.3, twist: -0.9, right: -0.1, sweep: -1.1, stance: -0.5, sink: 0.07 }),
] as const;
const CHOP = [
  pose({ lean: -0.4, twist: -0.3, right: 2, left: 0.6, stance: 0.2 }),
  pose({ lean: 0.6, twist: 0.3, right: -0.3, left: -0.4, stance: 0.7, sink: 0.11 }),
] as const;
const THRUST = [
  pose({ lean: -0.25, twist: -1.1, right: -0.2, sweep: 1, stance: 0.4, sink: 0.08 }),
  pose({ lean: 0.45, twist: 0.4, right: 0.4, sweep: -0.3, stance: 0.9, sink: 0.16 }),
] as const;
const CAST = [pose({ lean: -0.35, left: 1.7, right: 1.7 }), pose({ lean: 0.45, left: 0.4, right: 0.4, sink: 0.1 })] as const;
const POUNCE = [pose({ tumble: -0.3, sink: 0.12, stance: 0.4 }), pose({ tumble: 0.25, stance: -0.6 })] as const;

export const CROUCH = pose({ lean: 0.85, sink: 0.17, stance: 0.75, left: 0.5, right: 0.3 });
export const GUARD = pose({ lean: 0.15, twist: -0.55, left: 0.55, right: -0.3, stance: 0.4, sink: 0.05 });
export const REEL = pose({ lean: -0.55, twist: 0.3, left: -0.7, right: -0.7, stance: -0.3, sink: 0.04 });
export const LEAP = pose({ lean: 0.2, left: 0.9, right: 0.7, stance: 0.7 });
export const SLEEP = pose({ lean: 0.6, left: -0.2, right: -0.2, sink: 0.03 });
export const FALLEN = pose({ tumble: -1.5, sink: 0.4, left: -0.4, right: -0.5, sweep: -1, stance: 0.15 });
const ROLL = pose({ lean: 1.5, sink: 0.2, left: 0.6, right: 0.2 });

export function heroPose({ stance, swing, step, moves, time, isCrouching, isGrounded }: Hero): Pose {
  if (stance === "attack") return ([CUT, BACKHAND][step] ?? CHOP)[time < swing.hitsAt - 0.04 ? 0 : 1];
  if (stance === "special") return CHOP[time < 0.25 ? 0 : 1];
  if (stance === "dodge") return time < 0.7 * moves.dodge.lasts ? ROLL : CROUCH;
  if (stance === "block") return GUARD;
  if (stance === "hurt") return REEL;
  return stance === "climb" || !isGrounded ? LEAP : isCrouching ? CROUCH : REST;
}

/** It draws back through the wind-up, strikes as that ends, and is open until it has nearly recovered. */
export function actionPose(action: Readonly<Action>, progress: number, hasArms: boolean): Pose {
  if (action.kind === "defend") return GUARD;
  const blow = action.arc <= 45 ? THRUST : action.arc <= 90 ? (action.startedAt % 2 ? CHOP : BACKHAND) : CUT;
  const [back, through] = !hasArms ? POUNCE : action.kind === "melee" ? blow : action.kind === "ranged" ? CHOP : CAST;
  if (isWindingUp(action)) return (1 - progress) * action.windUp > 0.07 ? back : through;
  return progress < 0.75 ? through : REST;
}
