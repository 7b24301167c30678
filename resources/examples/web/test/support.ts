import { Game } from "@garrison/ai";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../../..");
export const sample = (file: string) => join(ROOT, "resources/sample", file);
const PROGRAM = process.env.GARRISON_PROGRAM ?? join(ROOT, "build/bin/garrison");

export const folder = mkdtempSync(join(tmpdir(), "garrison-web-"));
process.on("exit", () => { rmSync(folder, { recursive: true }); });

const garrison = (...args: string[]) => execFileSync(PROGRAM, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

export function exportOf(layout: string): Buffer {
  garrison("export", layout, "--to", "runtime", "--force", "-o", folder);
  return readFileSync(join(folder, "layout.garrison-runtime"));
}

/** A layout of these entities on the monastery's mesh. */
export function layoutWith(entities: object[], definitions = {}): string {
  const path = join(folder, "layout.json");
  const level = { mesh: sample("monastery.glb"), unit: "m", up: "y" };
  writeFileSync(path, JSON.stringify({ format: "garrison-layout", version: 1, level, entities, ...definitions }));
  return path;
}

export const load = (layout: string) => Game.load(exportOf(layout));

/** The hash with which `garrison sim` ends a run. It throws if any hash on the way differs. */
export function replay(layout: string, run: Uint8Array): string {
  const path = join(folder, "played.garrison-run");
  writeFileSync(path, run);
  const last = garrison("sim", layout, "--scenario", path, "--json").trim().split("\n").at(-1);
  return (JSON.parse(last ?? "") as { hash: string }).hash;
}
