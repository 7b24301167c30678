// The built game, in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { hold, launch, serve, waitForState } from "./browser";
import { exportOf, layoutWith, replay, ROOT, sample } from "./support";

const BUILT = join(ROOT, "build/web");
const MONASTERY = sample("monastery.json");
const RUNTIME = exportOf(MONASTERY);
const browser = await launch();
after(() => browser.close());

async function open(t: TestContext, runtime?: Uint8Array, query = "?quality=low", from = browser): Promise<Page> {
  const page = await from.newPage({ viewport: { width: 480, height: 270 } });
  t.after(() => page.close());
  page.setDefaultTimeout(120_000);
  const files = { "layout.garrison-runtime": runtime, "level.glb": readFileSync(sample("monastery.glb")) };
  await page.goto((await serve(BUILT, files)) + query);
  return page;
}

async function play(page: Page): Promise<Page> {
  await waitForState(page, "paused");
  await page.keyboard.press("Enter");
  await waitForState(page, "playing");
  return page;
}

async function pause(page: Page): Promise<void> {
  await page.keyboard.press("Escape");
  await waitForState(page, "paused");
}

async function failureOf(page: Page): Promise<string> {
  await waitForState(page, "failed");
  return page.getByRole("alert").innerText();
}

const heroOf = (page: Page) => page.evaluate(() => {
  const hero = window.garrison.characters()[0];
  return { z: hero?.position.z ?? NaN, x: hero?.position.x ?? NaN, isCrouching: hero?.has("crouching") };
});

test("a browser with no WebGL is told so", async (t) => {
  const plain = await launch("--disable-3d-apis");
  t.after(() => plain.close());
  assert.match(await failureOf(await open(t, RUNTIME, "", plain)), /needs WebGL 2/);
});

test("a broken export and a missing one get plain messages", async (t) => {
  assert.match(await failureOf(await open(t, RUNTIME.subarray(0, 5000))), /^The level could not be loaded\. .*damaged/);
  assert.match(await failureOf(await open(t)), /layout\.garrison-runtime: the server answered 404/);
});

test("it draws the level without an error", async (t) => {
  const page = await open(t, RUNTIME, ""), errors: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await hold(await play(page), "KeyW", 5);
  const colours = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(64, 36).getContext("2d"), canvas = document.querySelector("canvas");
    if (canvas) context?.drawImage(canvas, 0, 0, 64, 36);
    return new Set(new Uint32Array(context?.getImageData(0, 0, 64, 36).data.buffer ?? new ArrayBuffer(0))).size;
  });
  assert.ok(colours > 100, `${colours} colours`);
  assert.deepEqual(errors, []);
});

test("keys play it, the downloaded run replays to its hash, and progress survives a reload", async (t) => {
  const page = await play(await open(t, RUNTIME));
  await hold(page, "KeyW", 60);
  for (const key of ["KeyJ", "Space", "KeyK", "KeyC"]) await hold(page, key, 40);
  await page.evaluate(() => window.garrison.kill(window.garrison.find("door_sentry")));
  await hold(page, "KeyA", 30);
  await pause(page);
  const hero = await heroOf(page);
  assert.ok(hero.z > -44 && hero.x > 0.5 && hero.isCrouching, JSON.stringify(hero));

  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("KeyR")]);
  assert.match(download.suggestedFilename(), /\.garrison-run$/);
  assert.equal(replay(MONASTERY, readFileSync(await download.path())), await page.evaluate(() => window.garrison.hash));

  const sentry = () => page.evaluate(() => window.garrison.status(window.garrison.find("door_sentry")));
  await page.reload();
  await hold(await play(page), "KeyQ", 20);
  assert.equal(await sentry(), "dead");
  assert.ok(Math.abs((await heroOf(page)).z - hero.z) < 0.1);

  await pause(page);
  await page.getByText("Start again").click();
  await hold(page, "KeyQ", 20);
  assert.equal(await sentry(), "alive");
  assert.equal((await heroOf(page)).z, -47);
});

test("a gamepad plays it", async (t) => {
  const page = await open(t, RUNTIME);
  await waitForState(page, "paused");
  await page.evaluate(`navigator.getGamepads = () =>
    [{ connected: true, axes: [0, -1, 0, 0], buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: i >= 9 && i <= 10 })) }]`);
  await hold(page, "KeyQ", 60);
  const hero = await heroOf(page);
  assert.ok(hero.z > -45.5 && hero.isCrouching, JSON.stringify(hero));
});

test("names stay text, and a bad link is only a notice", async (t) => {
  const name = "<img src=x>";
  const runtime = exportOf(layoutWith([{ kind: "player", name, position: [0, 0, 14] }]));
  const page = await play(await open(t, runtime, "?quality=low&link=ftp:nonsense"));
  await hold(page, "KeyW", 5);
  assert.equal(await page.locator("#name").textContent(), name);
  assert.match(await page.locator("#link").innerText(), /not a ws:/);
});
