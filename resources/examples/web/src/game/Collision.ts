import type { Entity, Vec3 } from "@garrison/ai";
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Line3, MathUtils, Ray, Vector3 } from "three";
import { MeshBVH, type ExtendedTriangle } from "three-mesh-bvh";
import { cos, sin } from "./maths";

const UP = new Vector3(0, 1, 0);
const ray = new Ray();
const box = new Box3();
const spine = new Line3();
const [onWall, onSpine, local] = [new Vector3(), new Vector3(), new Vector3()];

export const isSolid = ({ kind, state, enabled }: Readonly<Entity>) =>
  enabled && ((kind === "door" && state === "shut") || (kind === "destructible" && state === "alive"));

/** The level's triangles, and the doors and destructibles that stand in it. */
export class Collision {
  readonly geometry = new BufferGeometry();
  readonly bounds = new Box3();
  entities: readonly Readonly<Entity>[] = [];
  private readonly tree: MeshBVH;

  constructor(triangles: Float64Array) {
    this.geometry.setAttribute("position", new BufferAttribute(Float32Array.from(triangles), 3));
    this.tree = new MeshBVH(this.geometry);
    this.tree.getBoundingBox(this.bounds);
  }

  /** The distance to the first thing in a direction, or Infinity if that is beyond `reach`. */
  cast(from: Vec3, direction: Vec3, reach: number, ignored = 0): number {
    ray.origin.copy(from);
    ray.direction.copy(direction);
    let nearest = this.tree.raycastFirst(ray, DoubleSide, 0, reach)?.distance ?? Infinity;
    for (const solid of this.entities) {
      if (!isSolid(solid) || solid.id === ignored) continue;
      const turn = -MathUtils.degToRad(solid.yaw);
      ray.origin.copy(from).sub(solid.position).applyAxisAngle(UP, turn);
      ray.direction.copy(direction).applyAxisAngle(UP, turn);
      box.min.set(-solid.size.x / 2, 0, -solid.size.z / 2);
      box.max.set(solid.size.x / 2, solid.size.y, solid.size.z / 2);
      if (!box.containsPoint(ray.origin) && ray.intersectBox(box, local))
        nearest = Math.min(nearest, local.distanceTo(ray.origin));
    }
    return nearest <= reach ? nearest : Infinity;
  }

  isClear(from: Vec3, to: Vec3, ignored = 0): boolean {
    const distance = onWall.subVectors(to, from).length();
    return distance === 0 || this.cast(from, onWall.divideScalar(distance), distance, ignored) === Infinity;
  }

  /** Pushes out of everything a capsule that floats from `low` to `high` above `feet`. It is never pushed up. */
  pushOut(feet: Vector3, radius: number, low: number, high: number): void {
    const place = () => {
      spine.start.copy(feet).y += low + radius;
      spine.end.copy(feet).y += Math.max(high - radius, low + radius);
    };
    place();
    box.makeEmpty().expandByPoint(spine.start).expandByPoint(spine.end).expandByScalar(radius);
    for (const solid of this.entities) {
      if (isSolid(solid) && feet.y + low < solid.position.y + solid.size.y && feet.y + high > solid.position.y)
        pushOutOfBox(feet, radius, solid);
    }
    place();
    this.tree.shapecast({
      intersectsBounds: (bounds) => bounds.intersectsBox(box),
      intersectsTriangle: (triangle: ExtendedTriangle) => {
        const depth = radius - triangle.closestPointToSegment(spine, onWall, onSpine);
        if (depth <= 0) return;
        const away = onSpine.sub(onWall).normalize();
        feet.addScaledVector(away.setY(Math.min(away.y, 0)), depth);
        place();
      },
    });
  }
}

function pushOutOfBox(feet: Vector3, radius: number, { position, size, yaw }: Readonly<Entity>): void {
  local.subVectors(feet, position).applyAxisAngle(UP, -MathUtils.degToRad(yaw));
  const [deepX, deepZ] = [size.x / 2 + radius - Math.abs(local.x), size.z / 2 + radius - Math.abs(local.z)];
  if (deepX <= 0 || deepZ <= 0) return;
  const x = deepX < deepZ ? (local.x < 0 ? -deepX : deepX) : 0;
  const z = deepX < deepZ ? 0 : local.z < 0 ? -deepZ : deepZ;
  feet.x += x * cos(yaw) + z * sin(yaw);
  feet.z += z * cos(yaw) - x * sin(yaw);
}
