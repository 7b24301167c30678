import type { Character } from "@garrison/ai";
import { Color, MathUtils, MeshLambertMaterial, Vector3, type SkinnedMesh } from "three";
import type { BodyType } from "../game/layout";
import { STEP, turnBetween } from "../game/maths";
import { FALLEN, REST, type Pose } from "./poses";
import type { Bones, Rig } from "./rig";

const KEYS = Object.keys(REST) as (keyof Pose)[];
const WARNING = new Color(0xff4a14);

/** One character on the screen. */
export class Figure {
  readonly mesh: SkinnedMesh;
  readonly height: number;
  /** What it eases towards. */
  pose = REST;
  /** How quickly, per second. */
  snap = 14;
  /** Radians, head over heels. */
  roll = 0;
  /** How far through its walk cycle it is. */
  cycle = 0;
  /** From 0 to 1: the white of a hit, which dies away, and the glow of a blow that is coming. */
  flash = 0;
  warning = 0;
  /** Seconds since it died. */
  deadFor: number | undefined;

  private readonly material = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
  private readonly bones: Bones;
  private readonly now = { ...REST };
  private readonly from = new Vector3();
  private readonly to = new Vector3();
  private readonly yaw = { from: 0, to: 0 };
  private age = 0;
  private stride = 0;
  private thresholds = 0;

  constructor(
    readonly rig: Rig,
    character: Readonly<Character>,
    private readonly type: BodyType | undefined,
    private readonly scale: number,
  ) {
    ({ mesh: this.mesh, bones: this.bones } = rig.instantiate(this.material));
    this.height = rig.height * scale;
    this.mesh.position.copy(this.from.copy(this.to.copy(character.position)));
    this.yaw.from = this.yaw.to = character.yaw;
  }

  /** After each step. A distant character moves once in several, and is eased between them. */
  track({ position, yaw, updateEvery, thresholdsPassed }: Readonly<Character>): void {
    if (this.to.distanceTo(position) > 3) this.to.copy(position);
    this.from.copy(this.to);
    this.to.lerp(position, 1 / Math.max(updateEvery, 1)).setY(MathUtils.lerp(this.from.y, position.y, 0.5));
    this.yaw.from = this.yaw.to;
    this.yaw.to += turnBetween(this.yaw.to, yaw) * 0.6;

    const moved = Math.hypot(this.to.x - this.from.x, this.to.z - this.from.z);
    this.cycle += moved / (this.height * 1.5 + 0.3);
    this.stride = MathUtils.lerp(this.stride, this.pose === REST ? Math.min(moved / STEP / 4, 1) : moved * 8, 0.2);
    if (thresholdsPassed === this.thresholds) return;
    this.thresholds = thresholdsPassed;
    this.mesh.geometry = this.rig.geometry(this.type?.thresholds.slice(0, thresholdsPassed).map((t) => t.material_slot));
  }

  die(): void {
    Object.assign(this, { deadFor: 0, pose: FALLEN, snap: 7, roll: 0, warning: 0, stride: 0 });
    this.from.copy(this.to);
    this.yaw.from = this.yaw.to;
  }

  /** `between` is how far the picture is from the last step but one to the last. */
  draw(between: number, seconds: number): void {
    const { mesh, now, bones, rig } = this;
    this.age += seconds;
    this.flash = Math.max(this.flash - seconds * 6, 0);
    if (this.deadFor !== undefined) this.deadFor += seconds;
    for (const key of KEYS) now[key] = MathUtils.damp(now[key], this.pose[key], this.snap, seconds);

    mesh.position.lerpVectors(this.from, this.to, between).y -= Math.max((this.deadFor ?? 0) - 2.5, 0) * this.height * 0.3;
    mesh.rotation.y = MathUtils.degToRad(MathUtils.lerp(this.yaw.from, this.yaw.to, between));
    mesh.scale.setScalar(this.scale * (1 + this.flash * 0.06));
    this.material.emissive.copy(WARNING).multiplyScalar(this.warning * 0.35).addScalar(this.flash * 0.8);

    const turn = this.cycle * 2 * Math.PI;
    const swing = Math.sin(turn) * this.stride * 0.8;
    const bob = Math.abs(Math.cos(turn)) * this.stride * 0.035 - this.stride * 0.025;
    const isOnItsSide = !rig.hasArms && this.deadFor !== undefined;
    bones.hips.position.y = rig.height * (0.5 - now.sink * (isOnItsSide ? 0.7 : 1) + bob);
    bones.hips.rotation.set(isOnItsSide ? 0 : now.tumble + this.roll, 0, isOnItsSide ? now.tumble : 0);
    const lean = now.lean + this.stride * 0.15 - this.flash * 0.4 + Math.sin(this.age * 2) * 0.02;
    bones.torso.rotation.set(lean * (rig.hasArms ? 1 : 0.3), rig.hasArms ? now.twist + swing * 0.15 : 0, 0);
    bones.leftArm.rotation.set(swing * 0.4 - now.left, 0, 0);
    bones.rightArm.rotation.set(-swing * 0.4 - now.right, now.sweep, 0, "YXZ");
    bones.leftLeg.rotation.x = bones.rightHind.rotation.x = -swing - now.stance;
    bones.rightLeg.rotation.x = bones.leftHind.rotation.x = swing + now.stance;
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.skeleton.dispose();
    this.material.dispose();
  }
}
