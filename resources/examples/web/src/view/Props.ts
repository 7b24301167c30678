import type { Entity, Id } from "@garrison/ai";
import { BoxGeometry, CylinderGeometry, Group, MathUtils, Mesh, MeshBasicMaterial, MeshLambertMaterial } from "three";
import { DoubleSide, OctahedronGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { isSolid } from "../game/Collision";
import type { Play } from "../game/Play";

const bar = (width: number, height: number, depth: number, x: number, y: number) =>
  new BoxGeometry(width, height, depth).translate(x, y, 0);

// Each fills a box of 1 m that stands on the origin.
const GATE = mergeGeometries([
  ...Array.from({ length: 9 }, (_, i) => bar(0.045, 1, 0.3, (i - 4) / 8.6, 0.5)),
  ...[0.15, 0.4, 0.65, 0.9].map((y) => bar(1, 0.04, 0.45, 0, y)),
]);
const CRATE = mergeGeometries([bar(0.96, 1, 0.94, 0, 0.5), bar(1, 0.1, 1, 0, 0.15), bar(1, 0.1, 1, 0, 0.85)]);
const SHRINE = mergeGeometries([
  new OctahedronGeometry(0.16).scale(1, 1.8, 1).translate(0, 2.5, 0),
  new CylinderGeometry(0.9, 0.9, 0.08, 6, 1, true).toNonIndexed().translate(0, 0.06, 0),
]);
const LEVER = mergeGeometries([bar(0.4, 0.2, 0.3, 0, 0.1), bar(0.07, 0.9, 0.07, 0, 0.45), bar(0.2, 0.2, 0.2, 0, 0.95)]);
const IRON = new MeshLambertMaterial({ color: 0x4a4540 });
const WOOD = new MeshLambertMaterial({ color: 0x8a6238 });
const UNLIT = new MeshBasicMaterial({ color: 0x7fb4d8, side: DoubleSide });
const LIT = new MeshBasicMaterial({ color: 0xffc94d, side: DoubleSide });

/** Doors, destructibles, checkpoints and switches. */
export class Props extends Group {
  private readonly meshes = new Map<Id, Mesh>();

  draw(play: Play, seconds: number): void {
    const reached = play.entity(play.hero.id)?.checkpoint;
    for (const entity of play.entities) {
      const { id, kind, size } = entity;
      if (kind !== "door" && kind !== "destructible" && kind !== "checkpoint" && kind !== "switch") continue;
      const mesh = this.meshes.get(id) ?? this.create(entity);
      mesh.position.copy(entity.position);
      if (kind === "checkpoint") {
        mesh.material = id === reached ? LIT : UNLIT;
        mesh.visible = entity.enabled;
        mesh.rotation.y += seconds;
        continue;
      }
      if (kind === "switch") {
        mesh.material = entity.state === "done" ? IRON : id === play.atHand ? LIT : UNLIT;
        mesh.visible = entity.enabled;
        mesh.rotation.z = MathUtils.damp(mesh.rotation.z, entity.state === "done" ? 0.7 : 0, 9, seconds);
        continue;
      }
      // A door rolls up into its lintel, and a wall sinks.
      const height = MathUtils.damp(mesh.scale.y, isSolid(entity) ? size.y : 0, 9, seconds);
      mesh.scale.set(size.x, height, size.z);
      mesh.rotation.y = MathUtils.degToRad(entity.yaw);
      mesh.visible = height > 0.02;
      if (kind === "door") mesh.position.y += size.y - height;
    }
  }

  dismiss(): void {
    this.clear().meshes.clear();
  }

  private create(entity: Readonly<Entity>): Mesh {
    const { kind } = entity;
    const isBox = kind === "door" || kind === "destructible";
    const shape = kind === "door" ? GATE : isBox ? CRATE : kind === "switch" ? LEVER : SHRINE;
    const mesh = new Mesh(shape, kind === "door" ? IRON : WOOD);
    if (isBox) {
      mesh.castShadow = mesh.receiveShadow = true;
      mesh.scale.y = isSolid(entity) ? entity.size.y : 0;
    }
    this.meshes.set(entity.id, mesh);
    this.add(mesh);
    return mesh;
  }
}
