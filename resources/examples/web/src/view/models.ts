import { BufferAttribute, BufferGeometry, Mesh, type MeshStandardMaterial, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** Garrison's own models. A game of your own has its own here. */
const BUILT_IN = import.meta.glob<string>("../../../../enemies/*.glb", { eager: true, query: "?url", import: "default" });
const loader = new GLTFLoader();

export type Models = Map<string, Object3D>;

/** By the name that a layout's `model` has for each. */
export async function loadModels(): Promise<Models> {
  const load = async ([path, url]: [string, string]) =>
    [path.replace(/.*\//, "builtin:"), (await loader.loadAsync(url)).scene] as const;
  return new Map(await Promise.all(Object.entries(BUILT_IN).map(load)));
}

/** The level's own mesh, if it has been put beside the export. */
export async function loadLevel(): Promise<Object3D | undefined> {
  return (await loader.loadAsync("level.glb").catch(() => undefined))?.scene;
}

/** Each mesh in the model's space, with its material's name, and that material's colour in its vertices. */
export function piecesOf(model: Object3D): BufferGeometry[] {
  const pieces: BufferGeometry[] = [];
  model.updateMatrixWorld();
  model.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    const { geometry, material } = node as Mesh<BufferGeometry, MeshStandardMaterial>;
    const from = geometry.getAttribute("position");
    const [position, colour] = [0, 1].map(() => new BufferAttribute(new Float32Array(from.count * 3), 3)) as
      [BufferAttribute, BufferAttribute];
    for (let i = 0; i < from.count; ++i) {
      position.setXYZ(i, from.getX(i), from.getY(i), from.getZ(i));
      colour.setXYZ(i, material.color.r, material.color.g, material.color.b);
    }
    const piece = new BufferGeometry().setAttribute("position", position).setAttribute("color", colour);
    piece.setIndex([...(geometry.index?.array ?? Array(from.count).keys())]).applyMatrix4(node.matrixWorld);
    piece.name = material.name;
    pieces.push(piece);
  });
  return pieces;
}
