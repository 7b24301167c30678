// The parts of `Game.layout()` that this game reads.
import type { Game } from "@garrison/ai";

export type Point = [x: number, y: number, z: number];

export interface BodyType {
  radius: number;
  height: number;
  speed: number;
  max_mantle: number;
  model: string;
  tags: string[];
  thresholds: { material_slot: string }[];
}

interface Placed {
  name: string;
  id: string;
  position: Point;
}

export type LayoutEntity = Placed &
  (
    | ({ kind: "player" } & BodyType)
    | { kind: "nav_link"; to: Point; two_way: boolean; filter: string[] }
    | { kind: "checkpoint"; radius: number }
  );

export interface Layout {
  settings: { allies: [string, string][] };
  enemy_types?: Partial<Record<string, BodyType>>;
  entities: LayoutEntity[];
}

export const layoutOf = (game: Game) => game.layout() as Layout;
