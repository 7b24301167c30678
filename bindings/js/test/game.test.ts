import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game, GarrisonError, type EventKind, type Id } from "../src/index.js";
import { EXPORT, folder, load, run, simHash, WASM } from "./support.js";

const at = (x: number, y: number, z: number) => ({ x, y, z });

function runUntil(game: Game, kind: EventKind, who: Id) {
  for (let i = 0; i < 1200; ++i) {
    const event = run(game, 1).events().find((one) => one.kind === kind && one.who === who);
    if (event) return event;
  }
  assert.fail(`There was no ${kind}.`);
}

/** The hero, with a duellist coming for it. */
async function duel() {
  const game = await load();
  const hero = game.find("hero"), foe = game.add("épéiste", "placer", at(0, 0, -50), 0, { enemy: "duellist" });
  assert.ok(game.call(foe, "alert"), game.error);
  return { game, hero, foe };
}

test("a scenario ends with the hash of garrison sim", async () => {
  const game = await load();
  assert.equal(run(game, game.playScenario("arena")).hash, simHash("arena"));
  assert.throws(() => game.playScenario("nonesuch"), /nonesuch/);
});

test("each typed input is the scenario step of its name", async () => {
  const [typed, plain] = [await load(), await load()];
  const [hero, sentry] = [typed.find("hero"), typed.find("door_sentry")];
  const id = (name: string) => typed.find(name);
  const [who, enemy, by] = [{ who: "hero" }, { who: "door_sentry" }, "hero"];
  const inputs: [() => unknown, Parameters<Game["submit"]>[0]][] = [
    [() => typed.teleport(hero, at(-3, 0, -9), 20), { do: "teleport", ...who, to: [-3, 0, -9], yaw: 20 }],
    [() => typed.lockOn(hero, sentry), { do: "lock_on", ...who, target: "door_sentry" }],
    [() => typed.attack(hero, sentry, 3, 9, 2), { do: "attack", ...who, target: "door_sentry", amount: 3, range: 9, poise_damage: 2 }],
    [() => typed.damage(sentry, 5, hero, 7), { do: "damage", ...enemy, amount: 5, poise_damage: 7, by }],
    [() => typed.setHealth(sentry, 30, hero), { do: "set_health", ...enemy, amount: 30, by }],
    [() => typed.interrupt(sentry, 2), { do: "interrupt", ...enemy, time: 2 }],
    [() => typed.giveTarget(id("path_sentry"), hero), { do: "give_target", who: "path_sentry", target: "hero" }],
    [() => typed.setThreat(sentry, hero, 50), { do: "set_threat", ...enemy, target: "hero", threat: 50 }],
    [() => typed.setVariable(sentry, "rage", 2), { do: "set", ...enemy, name: "rage", value: 2 }],
    [() => typed.control(sentry, { timing: "game", outcome: "core" }), { do: "control", ...enemy, timing: "game", outcome: "core" }],
    [() => typed.walk(hero, at(0, 0, -20), 30), { do: "walk", ...who, to: [0, 0, -20], yaw: 30 }],
    [() => typed.steer(hero, 90, 40), { do: "steer", ...who, heading: 90, yaw: 40 }],
    [() => typed.crouch(hero, true), { do: "crouch", ...who, on: true }],
    [() => typed.noise(at(5, 0, -28), 14), { do: "noise", to: [5, 0, -28], range: 14 }],
    [() => typed.call(id("ally"), "follow", "hero"), { do: "call", who: "ally", verb: "follow", with: "hero" }],
    [() => typed.setFaction(sentry, "rebels"), { do: "set_faction", ...enemy, faction: "rebels" }],
    [() => typed.add("wall", "destructible", at(2, 0, -30), 10, { health: 9 }),
      { do: "add", who: "wall", kind: "destructible", to: [2, 0, -30], yaw: 10, fields: { health: 9 } }],
    [() => typed.lower(id("wall")), { do: "lower", who: "wall" }],
    [() => typed.raise(id("wall"), at(1, 0, -31), 5), { do: "raise", who: "wall", to: [1, 0, -31], yaw: 5 }],
    [() => typed.remove(id("wall")), { do: "remove", who: "wall" }],
    [() => typed.setPoses([{ who: hero, position: at(1, 0, -9), yaw: 7, pitch: 8 }]), { do: "pose", ...who, to: [1, 0, -9], yaw: 7, pitch: 8 }],
    [() => typed.kill(hero, sentry), { do: "kill", ...who, by: "door_sentry" }],
    [() => typed.respawn(hero, { alone: true }), { do: "respawn", ...who, alone: true }],
  ];
  for (const game of [typed, plain]) run(game, 10);
  for (const [input, step] of inputs) {
    assert.ok(input(), `${step.do}: ${typed.error}`);
    assert.ok(plain.submit(step), `${step.do}: ${plain.error}`);
    assert.equal(run(typed, 1).hash, run(plain, 1).hash, step.do);
  }
});

test("a game can own an enemy's motion, timing and outcome", async () => {
  const { game, hero, foe } = await duel();
  assert.ok(game.control(foe, { timing: "game", outcome: "game" }));
  const { ability } = runUntil(game, "ability", foe);
  assert.equal(run(game, 200).actions().find(({ who }) => who === foe)?.ability, ability);
  assert.ok(game.land(foe));
  assert.equal(run(game, 1).events().some(({ kind }) => kind === "landed"), true);
  assert.ok(game.control(foe, { motion: "core", timing: "core" }));
  assert.equal(runUntil(game, "struck", hero).other, foe);
  assert.equal(game.entity(hero)?.health, 300);
  assert.ok(game.control(foe, { motion: "game" }));
  assert.deepEqual(run(game, 1).intents().map(({ id }) => game.name(id)), ["épéiste"]);
});

test("lists reuse their objects, and outlast the memory's growth", async () => {
  const game = run(await load(), 10);
  const [characters, first] = [game.characters(), game.characters()[0]];
  assert.throws(() => { game.restore(new Uint8Array(64 << 20)); }, GarrisonError);
  assert.equal(game.characters(), characters);
  assert.equal(characters[0], first);
  assert.deepEqual(first?.position, at(0, 0, -47));
  assert.ok(first.has("player"));
  assert.equal(game.entities().find(({ name }) => name === "summit_door")?.state, "shut");
  assert.equal(game.status(game.find("summit_door")), "shut");
  assert.equal(Math.max(...game.triangles().filter((_, i) => i % 3 === 2)) > 70, true);
});

test("a refusal says why, and a broken export throws", async () => {
  const game = await load(), heard: string[] = [];
  game.logTo((message) => heard.push(message));
  assert.equal(game.damage(game.find("duellist"), 5), false);
  assert.match(game.error, /duellist/);
  assert.deepEqual(heard, [game.error]);
  assert.equal(game.find("nobody"), 0);
  assert.throws(() => game.find("hero\0"), GarrisonError);
  await assert.rejects(Game.load(readFileSync(EXPORT).subarray(0, 999), { wasm: WASM }), GarrisonError);
  await assert.rejects(Game.load(new URL("file:///nonesuch"), { wasm: WASM }), /Cannot read/);
  game.free();
  game.free();
  assert.throws(() => game.frame, /freed/);
});

test("an exception in a callback loses no input and applies none twice", async () => {
  const [calm, troubled] = [await duel(), await duel()];
  let mischief: (() => void) | undefined;
  calm.game.answerRays((_, blocked) => blocked.fill(0));
  troubled.game.answerRays((rays, blocked) => {
    assert.equal(rays.length, blocked.length * 6);
    mischief?.();
    blocked.fill(0);
  });
  let failures = 0;
  for (let frame = 0; frame < 200; ++frame) {
    for (const { game, hero } of [calm, troubled]) game.damage(hero, 0.5);
    mischief = () => { troubled.game[frame % 2 ? "free" : "step"](); };
    try {
      troubled.game.step();
    } catch (error) {
      assert.match(String(error), /inside one of its callbacks/);
      ++failures;
      mischief = undefined;
      troubled.game.step();
    }
    assert.equal(troubled.game.hash, run(calm.game, 1).hash);
  }
  assert.ok(failures > 10);
});

test("the navmesh answers", async () => {
  const game = run(await load(), 1), { nav } = game, hero = game.find("hero");
  const [start, porch, summit] = [at(0, 0, -47), at(0, 0, -4), at(0, 3, 63)];
  assert.ok(Math.abs(nav.nearest(hero, at(0, 1, -30), 2)?.y ?? 9) < 0.3);
  assert.equal(nav.nearest(hero, at(0, 99, 0), 2), undefined);
  assert.deepEqual([porch, summit].map((to) => nav.connects(hero, start, to)), [true, false]);
  assert.deepEqual([porch, summit].map((to) => nav.path(hero, start, to)?.complete), [true, false]);
  assert.ok((nav.path(hero, start, porch)?.corners.length ?? 0) > 2);
  const hit = nav.ray(hero, start, porch);
  assert.ok(hit?.blocked && hit.distance < 5 && hit.normal.z < -0.9);
  assert.ok(Math.abs((nav.random(hero, start, 2, 7)?.z ?? 0) + 47) <= 2);
  assert.equal(nav.spot(hero, "nonesuch"), undefined);
});

test("a save rolls back, and progress outlasts a restart and a reload", async () => {
  const game = run(await load(), 10), sentry = game.find("door_sentry");
  const room = new Uint8Array(1 << 20), save = game.save(room), hash = game.hash;
  assert.equal(save.buffer, room.buffer);
  game.kill(sentry);
  const progress = run(game, 10).saveProgress();
  game.restore(save);
  assert.equal(game.hash, hash);
  game.restart();
  assert.equal(game.frame, -1);
  game.loadProgress(progress);
  const { revision } = game;
  game.reload(readFileSync(EXPORT));
  assert.equal(run(game, 10).status(sentry), "dead");
  assert.equal(game.revision, revision + 1);
});

test("a recorded run and a kept one replay to the game's hash", async () => {
  const { game } = await duel(), pieces: Uint8Array[] = [];
  game.record((bytes) => pieces.push(bytes));
  game.keep(2);
  const { hash } = run(game, 700), kept = game.keptRun();
  game.free();
  for (const bytes of [Buffer.concat(pieces), kept]) {
    writeFileSync(join(folder, "fight.garrison-run"), bytes);
    assert.equal(simHash(join(folder, "fight.garrison-run")), hash);
  }
});
