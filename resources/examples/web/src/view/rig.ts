// Garrison's models have no skeletons. This gives each solid piece of one to a bone, by where it is.
import { Bone, Box3, BufferAttribute, Skeleton, SkinnedMesh, Vector3 } from "three";
import type { BufferGeometry, Material, Object3D } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { piecesOf } from "./models";

const JOINTS = ["hips", "torso", "leftArm", "rightArm", "leftLeg", "rightLeg", "leftHind", "rightHind"] as const;
type Joint = (typeof JOINTS)[number];
export type Bones = Record<Joint, Bone>;

export class Rig {
  readonly height: number;
  readonly hasArms: boolean;
  private readonly pieces: BufferGeometry[];
  private readonly geometries = new Map<string, BufferGeometry>();

  /** `holder` carries whatever is held out in front. */
  constructor(model: Object3D, private readonly holder: Joint = "rightArm") {
    const head = model.getObjectByName("hand_right") && model.getObjectByName("head");
    this.hasArms = head !== undefined;
    this.height = head ? head.position.y / 0.92 : new Box3().setFromObject(model).max.y;
    this.pieces = piecesOf(model);
    for (const piece of this.pieces) this.weigh(piece);
  }

  /** All but the `hidden` material slots, for one draw call. */
  geometry(hidden: string[] = []): BufferGeometry {
    const key = hidden.join("\n");
    const geometry = this.geometries.get(key) ?? mergeGeometries(this.pieces.filter(({ name }) => !hidden.includes(name)));
    this.geometries.set(key, geometry);
    return geometry;
  }

  instantiate(material: Material): { mesh: SkinnedMesh; bones: Bones } {
    const bones = Object.fromEntries(JOINTS.map((joint) => [joint, new Bone()])) as Bones;
    const { hips, torso, leftArm, rightArm, leftLeg, rightLeg, leftHind, rightHind } = bones;
    const { height } = this;
    hips.add(torso.add(leftArm, rightArm), leftLeg, rightLeg, leftHind, rightHind).position.y = height * 0.5;
    leftArm.position.set(height * 0.14, height * 0.27, 0);
    rightArm.position.set(height * -0.14, height * 0.27, 0);
    if (!this.hasArms) {
      leftLeg.position.z = rightLeg.position.z = height * 0.1;
      leftHind.position.z = rightHind.position.z = height * -0.55;
    }
    const mesh = new SkinnedMesh(this.geometry(), material);
    mesh.add(hips).updateMatrixWorld();
    mesh.bind(new Skeleton(Object.values(bones)));
    mesh.castShadow = true;
    return { mesh, bones };
  }

  private weigh(piece: BufferGeometry): void {
    const position = piece.getAttribute("position");
    const joints = new BufferAttribute(new Uint16Array(position.count * 4), 4);
    const weights = new BufferAttribute(new Float32Array(position.count * 4), 4);
    for (const solid of solidsOf(piece)) {
      const box = new Box3();
      for (const i of solid) box.expandByPoint(new Vector3().fromBufferAttribute(position, i).divideScalar(this.height));
      for (const i of solid) {
        joints.setX(i, JOINTS.indexOf(this.jointFor(box)));
        weights.setX(i, 1);
      }
    }
    piece.setAttribute("skinIndex", joints).setAttribute("skinWeight", weights);
  }

  /** `box` is in heights of the model. */
  private jointFor(box: Box3): Joint {
    const { x, y, z } = box.getCenter(new Vector3());
    const side = x > 0 ? "left" : "right";
    const isLeg = box.min.y < 0.3 && box.max.y < 0.7 && Math.abs(x) > 0.03;
    if (!this.hasArms) return !isLeg ? "torso" : z < -0.25 ? `${side}Hind` : `${side}Leg`;
    if (z > 0.155 && (Math.abs(x) < 0.12 || this.holder === "leftArm")) return this.holder;
    if (isLeg && Math.abs(x) < 0.15) return `${side}Leg`;
    return Math.abs(x) > 0.12 && z > -0.1 && (y < 0.92 || z > 0.05) ? `${side}Arm` : "torso";
  }
}

/** The sets of vertices that triangles join. */
function solidsOf(piece: BufferGeometry): Set<Set<number>> {
  const corners = [...(piece.index?.array ?? [])];
  const solids = new Map<number, Set<number>>();
  for (let i = 0; i < corners.length; i += 3) {
    const solid = new Set(corners.slice(i, i + 3).flatMap((corner) => [...(solids.get(corner) ?? [corner])]));
    for (const corner of solid) solids.set(corner, solid);
  }
  return new Set(solids.values());
}
