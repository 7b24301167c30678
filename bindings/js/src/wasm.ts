import { GarrisonError } from "./Module.js";

export type Bytes = ArrayBuffer | Uint8Array;
/** Bytes, or where to get them. Under Node, a `file:` URL is read from the disk. */
export type Source = Bytes | URL | string;

export const toArray = (bytes: Bytes) => (bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes));

export async function read(source: Source): Promise<Uint8Array> {
  if (typeof source !== "string" && !(source instanceof URL)) return toArray(source);
  try {
    // This is no import, so that a bundler for browsers has nothing to resolve.
    if (source instanceof URL && source.protocol === "file:" && "process" in globalThis)
      return await process.getBuiltinModule("node:fs/promises").readFile(source);
    const response = await fetch(source);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new GarrisonError(`Cannot read ${source.toString()}: ${reason}`, { cause });
  }
}

let packaged: WebAssembly.Module | undefined;

export async function instantiate(wasm?: Source | WebAssembly.Module): Promise<WebAssembly.Instance> {
  const compile = async (source: Source) => WebAssembly.compile(new Uint8Array(await read(source)));
  if (wasm === undefined) wasm = packaged ??= await compile(new URL("./garrison.wasm", import.meta.url));
  return WebAssembly.instantiate(wasm instanceof WebAssembly.Module ? wasm : await compile(wasm), {});
}
