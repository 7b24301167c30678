import type { Exports, Pointer } from "./exports.js";
import { Reader, VEC3_SIZE, writeVec3, type Vec3 } from "./structs.js";

/** The library refused something. Its message is fit to show. */
export class GarrisonError extends Error {
  override name = "GarrisonError";
}

const ARENA_SIZE = 1 << 18;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A table holds only WebAssembly functions, so this passes one of ours through a module that exports its import. */
function toWasm(parameters: number, returns: boolean, run: (...args: number[]) => number): unknown {
  const i32 = 0x7f;
  const section = (id: number, ...entry: number[]) => [id, entry.length + 1, 1, ...entry];
  const f = [1, "f".charCodeAt(0)];
  const bytes = Uint8Array.of(
    ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, 0x60, parameters, ...Array<number>(parameters).fill(i32), ...(returns ? [1, i32] : [0])),
    ...section(2, ...f, ...f, 0, 0),
    ...section(7, ...f, 0, 0),
  );
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { f: { f: run } }).exports.f;
}

/**
 * One instance of garrison.wasm, with one game in it, and the passing of values in and out.
 *
 * A call is written `leave(enter().garrison_x(game, text(name)))`. Its arguments last until the next `enter()`.
 */
export class Module {
  game: Pointer = 0;
  #exports: Exports | undefined;
  #view: DataView<ArrayBuffer>;
  #bytes: Uint8Array<ArrayBuffer>;
  readonly #arena: Pointer;
  #used = 0;
  readonly #large: Pointer[] = [];
  #isInCallback = false;
  #thrown: { error: unknown } | undefined;
  readonly #words = new Map<number, string>();
  readonly #reader = new Reader((word) => this.#textOf(word));

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as unknown as Exports;
    this.#exports._initialize();
    this.#arena = this.#exports.malloc(ARENA_SIZE) >>> 0;
    this.#view = new DataView(this.#exports.memory.buffer);
    this.#bytes = new Uint8Array(this.#exports.memory.buffer);
  }

  get exports(): Exports {
    if (!this.#exports) throw new GarrisonError("This game has been freed.");
    return this.#exports;
  }

  enter(): Exports {
    if (this.#isInCallback) throw new GarrisonError("A game cannot be used from inside one of its callbacks.");
    this.#used = 0;
    for (let block; (block = this.#large.pop()); ) this.exports.free(block);
    return this.exports;
  }

  /** Throws what a callback threw, now that the module has returned. */
  leave<T>(result: T): T {
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (thrown) throw thrown.error;
    return result;
  }

  ok(result: number): boolean {
    return this.leave(result) !== 0;
  }

  /** For a call whose failure is no part of normal play. */
  insist(result: number): void {
    if (!this.ok(result)) throw new GarrisonError(this.error());
  }

  error(): string {
    return this.textAt(this.exports.garrison_error(this.game));
  }

  /** Lets the collector take the instance and its memory. */
  release(): void {
    this.#exports = undefined;
    this.#bytes = new Uint8Array(0);
    this.#reader.view = this.#view = new DataView(this.#bytes.buffer);
  }

  get view(): DataView<ArrayBuffer> {
    // Growing the memory empties every view of it.
    if (this.#bytes.length === 0) {
      this.#view = new DataView(this.exports.memory.buffer);
      this.#bytes = new Uint8Array(this.#view.buffer);
    }
    return this.#view;
  }

  bytesAt(at: Pointer, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.view.buffer, at >>> 0, size);
  }

  textAt(at: Pointer): string {
    if (at === 0) return "";
    const rest = new Uint8Array(this.view.buffer, at >>> 0);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  readerAt(at: Pointer): Reader {
    this.#reader.view = this.view;
    this.#reader.at = at;
    return this.#reader;
  }

  room(size: number): Pointer {
    const aligned = Math.ceil(size / 8) * 8;
    if (this.#used + aligned <= ARENA_SIZE) return this.#arena + (this.#used += aligned) - aligned;
    const block = size < 2 ** 31 ? this.exports.malloc(size) >>> 0 : 0;
    if (block === 0) throw new GarrisonError(`There is no room for ${size} bytes.`);
    this.#large.push(block);
    return block;
  }

  copy(bytes: Uint8Array): Pointer {
    const at = this.room(bytes.length);
    this.bytesAt(at, bytes.length).set(bytes);
    return at;
  }

  text(text: string | undefined): Pointer {
    if (text === undefined) return 0;
    if (text.includes("\0")) throw new GarrisonError("Text cannot hold a null character.");
    const most = text.length * 3 + 1;
    const at = this.room(most);
    this.view.setUint8(at + encoder.encodeInto(text, this.bytesAt(at, most)).written, 0);
    return at;
  }

  vec3(point: Vec3 | undefined): Pointer {
    if (!point) return 0;
    const at = this.room(VEC3_SIZE);
    writeVec3(this.view, at, point);
    return at;
  }

  /**
   * Makes a C function pointer, whose first parameter is the `user` that a closure has no need of. An exception must
   * not unwind through the module, so the function gives 0 instead, and `leave()` throws it.
   */
  callback(parameters: number, returns: boolean, run: (a: number, b: number, c: number) => void): Pointer {
    const table = this.exports.__indirect_function_table;
    const slot = table.grow(1);
    const guarded = (...[, a = 0, b = 0, c = 0]: number[]) => {
      this.#isInCallback = true;
      try {
        run(a >>> 0, b >>> 0, c >>> 0);
        return 1;
      } catch (error) {
        this.#thrown ??= { error };
        return 0;
      } finally {
        this.#isInCallback = false;
      }
    };
    table.set(slot, toWasm(parameters, returns, guarded));
    return slot;
  }

  #textOf(word: number): string {
    let text = this.#words.get(word);
    if (text === undefined) this.#words.set(word, (text = this.textAt(this.exports.garrison_text(this.game, word))));
    return text;
  }
}
