import type { Exports, Pointer } from "./exports.js";
import type { Module } from "./Module.js";
import type { Struct } from "./structs.js";

type Fill = Extract<keyof Exports, `garrison_${"events" | "characters" | "intents" | "actions" | "projectiles" | "entities"}`>;

/** One of the library's arrays, read into the same objects each time. */
export class List<T extends Struct> {
  readonly #pool: T[] = [];
  readonly #items: T[] = [];
  #buffer: Pointer = 0;
  #capacity = 0;

  constructor(
    private readonly module: Module,
    private readonly fill: Fill,
    private readonly Item: { new (): T; size: number },
  ) {}

  read(): readonly Readonly<T>[] {
    const { module, Item } = this;
    const c = module.enter();
    const count = module.leave(c[this.fill](module.game, this.#buffer, this.#capacity, Item.size));
    if (count > this.#capacity) {
      c.free(this.#buffer);
      this.#capacity = count * 2;
      this.#buffer = c.malloc(this.#capacity * Item.size) >>> 0;
      return this.read();
    }
    const reader = module.readerAt(this.#buffer);
    for (let i = 0; i < count; ++i) (this.#items[i] = this.#pool[i] ??= new Item()).read(reader);
    this.#items.length = count;
    return this.#items;
  }
}
