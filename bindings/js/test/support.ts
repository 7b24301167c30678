import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Game } from "../src/index.js";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const MONASTERY = join(ROOT, "resources/sample/monastery.json");
export const WASM = readFileSync(join(import.meta.dirname, "../dist/garrison.wasm"));
export const PROGRAM = process.env.GARRISON_PROGRAM ?? join(ROOT, "build/bin/garrison");

export const folder = mkdtempSync(join(tmpdir(), "garrison-js-"));
process.on("exit", () => { rmSync(folder, { recursive: true }); });

const garrison = (...args: string[]) => execFileSync(PROGRAM, args, { encoding: "utf8", stdio: "pipe" });

garrison("export", MONASTERY, "--to", "runtime", "-o", folder);
export const EXPORT = join(folder, "layout.garrison-runtime");
export const load = () => Game.load(readFileSync(EXPORT), { wasm: WASM });

/** The hash with which `garrison sim` ends a scenario or a run of the monastery. */
export function simHash(scenario: string): string {
  const last = garrison("sim", MONASTERY, "--scenario", scenario, "--json").trim().split("\n").at(-1);
  return (JSON.parse(last ?? "") as { hash: string }).hash;
}

export function run(game: Game, frames: number): Game {
  for (let i = 0; i < frames; ++i) game.step();
  return game;
}
