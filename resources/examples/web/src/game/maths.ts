import type { Vec3 } from "@garrison/ai";
import { STEPS_PER_SECOND } from "@garrison/ai";
import { MathUtils } from "three";

/** Seconds. */
export const STEP = 1 / STEPS_PER_SECOND;

// Yaws are in degrees, as the core's are: 0 faces +Z and 90 faces +X.
export const yawOf = (x: number, z: number) => MathUtils.radToDeg(Math.atan2(x, z));
export const yawTo = (from: Vec3, to: Vec3) => yawOf(to.x - from.x, to.z - from.z);
export const sin = (yaw: number) => Math.sin(MathUtils.degToRad(yaw));
export const cos = (yaw: number) => Math.cos(MathUtils.degToRad(yaw));
/** From -180 to 180. */
export const turnBetween = (from: number, to: number) => MathUtils.euclideanModulo(to - from + 180, 360) - 180;
export const turnTowards = (from: number, to: number, most: number) =>
  turnBetween(0, from + MathUtils.clamp(turnBetween(from, to), -most, most));

export const flatDistance = (a: Vec3, b: Vec3) => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);
