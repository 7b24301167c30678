import { BufferAttribute, Color, DoubleSide, Mesh, MeshLambertMaterial } from "three";
import type { BufferGeometry, Object3D } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Collision } from "../game/Collision";
import { piecesOf } from "./models";

const [FLOOR, SLOPE, WALL] = [new Color(0x94897a), new Color(0xa5705a), new Color(0xc4b49a)];

/** The level in one draw call: its own mesh if that is where the export's triangles are, and else those. */
export function makeLevel({ geometry, bounds }: Collision, model?: Object3D): Mesh {
  const pieces = model ? piecesOf(model) : [];
  const own = pieces.length > 0 ? mergeGeometries(pieces) : undefined;
  own?.computeBoundingBox();
  const box = own?.boundingBox;
  const fits = box && box.min.distanceTo(bounds.min) + box.max.distanceTo(bounds.max) < 0.1;
  const shown = fits ? own.toNonIndexed() : geometry.toNonIndexed();
  shown.computeVertexNormals();
  if (!fits) paintBySlope(shown);
  const mesh = new Mesh(shown, masonry);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

function paintBySlope(geometry: BufferGeometry): void {
  const normals = geometry.getAttribute("normal");
  const colours = new BufferAttribute(new Float32Array(normals.count * 3), 3);
  for (let i = 0; i < normals.count; ++i) {
    const up = Math.abs(normals.getY(i));
    const { r, g, b } = up > 0.85 ? FLOOR : up > 0.3 ? SLOPE : WALL;
    colours.setXYZ(i, r, g, b);
  }
  geometry.setAttribute("color", colours);
}

/** Needs no textures or UVs: what is green is mottled, and the rest is laid in courses of stone. */
const masonry = new MeshLambertMaterial({ vertexColors: true, side: DoubleSide });
masonry.onBeforeCompile = (shader) => {
  shader.vertexShader = `varying vec3 place, facing;\n${shader.vertexShader}`
    .replace("#include <begin_vertex>", "$&\nplace = position; facing = abs(normal);");
  shader.fragmentShader = `
    varying vec3 place, facing;
    float chance(vec2 cell) { return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453); }
    float mottle(vec2 at) {
      vec2 cell = floor(at), t = smoothstep(0.0, 1.0, fract(at));
      return mix(mix(chance(cell), chance(cell + vec2(1, 0)), t.x),
                 mix(chance(cell + vec2(0, 1)), chance(cell + 1.0), t.x), t.y);
    }
    ${shader.fragmentShader}`.replace("#include <color_fragment>", `$&
    vec2 at = facing.y > 0.75 ? place.xz * vec2(0.7, 1.0) : vec2(facing.x > facing.z ? place.z : place.x, place.y * 2.0);
    at += 0.013;
    vec2 blur = fwidth(at), laid = vec2(at.x + 0.5 * floor(at.y), at.y);
    vec2 joint = smoothstep(0.485 - blur, 0.485 + blur, abs(fract(laid) - 0.5));
    float stone = 0.16 * (chance(floor(laid)) - 0.5) - 0.3 * max(joint.x, joint.y);
    float turf = 0.2 * (mottle(at * 2.7) - 0.5) + 0.12 * (mottle(at * 11.0) - 0.5);
    float detail = (vColor.g > vColor.r && vColor.g > vColor.b ? turf : stone) / (1.0 + 8.0 * max(blur.x, blur.y));
    diffuseColor.rgb *= 1.0 + detail + 0.25 * (mottle(at * 0.3) - 0.5);`);
};
