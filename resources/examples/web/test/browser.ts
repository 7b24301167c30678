import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";

const TYPES: Partial<Record<string, string>> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** The system's Chromium, or the one that CHROMIUM names, with WebGL in software. */
export function launch(...flags: string[]): Promise<Browser> {
  const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...flags];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args });
}

/** Serves a built game on loopback, with `files` beside it. */
export async function serve(built: string, files: Partial<Record<string, Uint8Array>>) {
  const server = createServer((request, response) => {
    const name = new URL(request.url ?? "", "http://127.0.0.1").pathname.slice(1) || "index.html";
    const body = files[name] ?? (existsSync(join(built, name)) ? readFileSync(join(built, name)) : undefined);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export async function waitForState(page: Page, state: "paused" | "playing" | "failed"): Promise<void> {
  await page.waitForSelector(`body[data-state=${state}]`, { state: "attached" });
}

/** Holds a key for that many of the game's frames, however long they take. */
export async function hold(page: Page, key: string, frames: number): Promise<void> {
  await page.keyboard.down(key);
  const until = await page.evaluate((more) => window.garrison.frame + more, frames);
  await page.waitForFunction((frame) => window.garrison.frame >= frame, until);
  await page.keyboard.up(key);
}
