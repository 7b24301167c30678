import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { setImmediate } from "node:timers/promises";
import { WebSocket, WebSocketServer } from "ws";
import { folder, load, run, simHash } from "./support.js";

async function until(isDone: () => boolean): Promise<void> {
  while (!isDone()) await setImmediate();
}

/** A game that is linked to a stand-in for the editor. */
async function linked(t: TestContext, backlog?: number) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const game = await load();
  const socket = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const link = game.link(socket, { backlog });
  const [editor] = (await once(server, "connection")) as [WebSocket];
  const received: Buffer[] = [];
  editor.on("message", (bytes: Buffer) => received.push(bytes));
  t.after(() => {
    editor.terminate();
    server.close();
  });
  await until(() => link.state !== "connecting");
  return { game, link, socket, editor, received };
}

test("what the link sends is a run of the game", async (t) => {
  const { game, link, editor, received } = await linked(t);
  game.call(game.find("alarm"));
  run(game, 300);
  link.close();
  await once(editor, "close");
  writeFileSync(join(folder, "link.garrison-run"), Buffer.concat(received));
  assert.equal(simHash(join(folder, "link.garrison-run")), game.hash);
});

test("the game plays on when the editor vanishes", async (t) => {
  const { game, link, editor } = await linked(t);
  editor.terminate();
  await until(() => run(game, 1).isPaused || link.state === "closed");
  assert.equal(link.problem, "The editor has left.");
  assert.equal(run(game, 60).hash, run(await load(), game.frame + 1).hash);
});

test("an editor that stops reading is dropped, and what waits for it is bounded", async (t) => {
  const { game, link, socket, editor } = await linked(t, 1000);
  editor.pause();
  // The system's own buffers would take hours of play to fill.
  while (socket.bufferedAmount === 0) socket.send(Buffer.alloc(1 << 20));
  const waiting = socket.bufferedAmount;
  run(game, 600);
  assert.equal(socket.bufferedAmount, waiting);
  await until(() => link.state === "closed");
  assert.equal(link.problem, "The editor fell too far behind.");
});

test("nonsense from the editor is reported, and changes nothing", async (t) => {
  const { game, link, editor } = await linked(t);
  const { hash } = run(game, 10);
  editor.send(Buffer.alloc(64, 255));
  await until(() => link.problem !== "");
  assert.equal(game.hash, hash);
  assert.equal(game.isPaused, false);
});
