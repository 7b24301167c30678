import type { Pointer } from "./exports.js";
import type { Module } from "./Module.js";
import { NavHit, origin, VEC3_SIZE, type Id, type Vec3 } from "./structs.js";

export interface Path {
  /** Both ends included. */
  corners: Vec3[];
  /** One that is not complete ends as near to its goal as it can. */
  complete: boolean;
}

/**
 * Each question is answered for the size, agility and links of `who`, a player or a placer, with doors and walls as
 * they stand. `who` 0 is someone of the default size who only walks. A point must be within 2 m of the navmesh. With no
 * answer it gives undefined, and the game's `error` says why. An answer is written into `out`, if that is given.
 */
export class Nav {
  readonly #module: Module;

  /** @internal */
  constructor(module: Module) {
    this.#module = module;
  }

  nearest(who: Id, point: Vec3, range: number, out = origin()): Vec3 | undefined {
    const m = this.#module, c = m.enter(), at = m.room(VEC3_SIZE);
    return this.#point(c.garrison_nav_nearest(m.game, who, m.vec3(point), range, at), at, out);
  }

  /** Whether a path leads all the way. It needs no search. */
  connects(who: Id, from: Vec3, to: Vec3): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_nav_connects(m.game, who, m.vec3(from), m.vec3(to)));
  }

  path(who: Id, from: Vec3, to: Vec3): Path | undefined {
    const m = this.#module;
    for (let capacity = 256; ; ) {
      const c = m.enter(), at = m.room(capacity * VEC3_SIZE), complete = m.room(1);
      const length = m.leave(c.garrison_nav_path(m.game, who, m.vec3(from), m.vec3(to), at, capacity, complete));
      if (length === 0) return undefined;
      if (length <= capacity) {
        const reader = m.readerAt(at);
        const corners = Array.from({ length }, () => reader.vec3(origin()));
        return { corners, complete: m.view.getUint8(complete) !== 0 };
      }
      capacity = length;
    }
  }

  /** A point within `radius` of `centre` that can be reached from there. The same `seed` gives the same point. */
  random(who: Id, centre: Vec3, radius: number, seed: number, out = origin()): Vec3 | undefined {
    const m = this.#module, c = m.enter(), at = m.room(VEC3_SIZE);
    return this.#point(c.garrison_nav_random(m.game, who, m.vec3(centre), radius, seed, at), at, out);
  }

  /** Walks straight along the ground towards `to`. */
  ray(who: Id, from: Vec3, to: Vec3, out = new NavHit()): NavHit | undefined {
    const m = this.#module, c = m.enter(), at = m.room(NavHit.size);
    if (!m.ok(c.garrison_nav_ray(m.game, who, m.vec3(from), m.vec3(to), at, NavHit.size))) return undefined;
    out.read(m.readerAt(at));
    return out;
  }

  /** The spot that a move in a living enemy's rules would take it to now, against its target. */
  spot(enemy: Id, move: string, out = origin()): Vec3 | undefined {
    const m = this.#module, c = m.enter(), at = m.room(VEC3_SIZE);
    return this.#point(c.garrison_nav_spot(m.game, enemy, m.text(move), at), at, out);
  }

  #point(result: number, at: Pointer, out: Vec3): Vec3 | undefined {
    return this.#module.ok(result) ? this.#module.readerAt(at).vec3(out) : undefined;
  }
}
