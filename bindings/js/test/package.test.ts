import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { folder, simHash } from "./support.js";

test("the packed package, installed elsewhere, has its types and plays a fight to the hash of garrison sim", () => {
  const source = resolve(import.meta.dirname, "..");
  const command = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  cpSync(join(source, "test/consumer"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), `{"type": "module"}`);
  const tarball = command("npm", "pack", "--silent", source).trim();
  command("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
  command(join(source, "node_modules/.bin/tsc"));

  const played = JSON.parse(command("node", "fight.js")) as { version: string; hash: string; blows: number };
  assert.equal(played.hash, simHash("arena"));
  assert.ok(played.blows > 10);
  assert.equal(tarball, `garrison-ai-${played.version}.tgz`);
});
