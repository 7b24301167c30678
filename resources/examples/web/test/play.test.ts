// The game's rules, with no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Controls } from "../src/game/Hero";
import { Play } from "../src/game/Play";
import { isWindingUp } from "../src/game/Puppets";
import { Bot } from "./Bot";
import { layoutWith, load, replay, sample } from "./support";

const hero = (x: number, y: number, z: number) =>
  ({ kind: "player", name: "hero", position: [x, y, z], speed: 5, max_mantle: 1.5 });
const foe = (enemy: string, z: number, yaw = 180) =>
  ({ kind: "placer", name: "foe", enemy, position: [0, 0, z], yaw, trigger: "begin_play", ready: true });
const start = async (...entities: object[]) => new Play(await load(layoutWith(entities)));
const health = (play: Play, name: string) => play.entity(play.game.find(name))?.health;

/** Holds the stick for that long, and presses a button at the start. */
function hold(play: Play, seconds: number, x = 0, z = 0, pressed?: Controls["pressed"]): Play {
  const controls = Object.assign(new Controls(), { pressed });
  controls.move.set(x, z);
  for (let i = 0; i < seconds * 60; ++i, controls.pressed = undefined) play.step(controls);
  return play;
}

test("a player with only the controls gets from the monastery's start to its boss, and wins", async (t) => {
  const game = await load(sample("monastery.json"));
  const pieces: Uint8Array[] = [];
  game.record((bytes) => pieces.push(bytes));
  const play = new Play(game), bot = new Bot(play), boss = game.find("warlord");
  const seen = new Map<string, number>();
  while (game.status(boss) !== "dead" && game.frame < 10 * 3600) {
    play.step(bot.think(game.status(game.find("summit_door")) === "open" ? { x: 0, y: 3, z: 63 } : { x: 0, y: 0, z: 16 }));
    for (const { kind } of [...play.events, ...play.cues]) seen.set(kind, (seen.get(kind) ?? 0) + 1);
  }
  t.diagnostic(`${game.frame} frames, ${seen.get("respawned") ?? 0} deaths, ${seen.get("parried") ?? 0} parries`);
  assert.equal(game.status(boss), "dead", `The hero is at ${play.hero.position.toArray().join()}.`);
  assert.ok((seen.get("wave_started") ?? 0) >= 5 && seen.has("parried"));
  game.record(undefined);
  assert.equal(replay(sample("monastery.json"), Buffer.concat(pieces)), game.hash);
});

test("it plays the castle too", async () => {
  const play = new Play(await load(sample("castle.json"))), bot = new Bot(play);
  let isOpen = false;
  for (let i = 0; i < 3600 && !isOpen; ++i) {
    play.step(bot.think({ x: 0, y: 0, z: 10 }));
    isOpen = play.events.some(({ kind }) => kind === "door_opened");
  }
  assert.ok(isOpen);
});

for (const [defence, lead, left, isStaggered] of [
  ["nothing", 0, 80, false], ["block", 0.5, 96, false], ["block", 0.1, 100, true], ["dodge", 0.1, 100, false],
] as const) {
  test(`${defence}, ${lead} s before a blow of 20, leaves ${left} health`, async () => {
    const play = new Play(await load(layoutWith([hero(0, 0, 14), { ...foe("raider", 16), ability_set: "one", ai_rules: "one" }], {
      ability_sets: { one: { abilities: [{ name: "blow", kind: "melee", amount: 20, range: 5, wind_up: 1 }] } },
      ai_rules: { one: { rules: [{ ability: "blow" }] } },
    })));
    const controls = new Controls();
    while (!play.events.some(({ kind }) => kind === "struck") && play.game.frame < 600) {
      const isTime = play.actions.some((action) => isWindingUp(action) && action.secondsLeft <= lead);
      controls.block ||= isTime && defence === "block";
      controls.pressed = isTime && defence === "dodge" ? "dodge" : undefined;
      play.step(controls);
    }
    play.step(controls);
    assert.equal(health(play, "hero"), left);
    assert.equal(play.character(play.game.find("foe"))?.has("staggered"), isStaggered);
  });
}

test("the duellist is moved by the game, and a hit delays its blow", async () => {
  const windUp = async (isHit: boolean) => {
    const play = await start(hero(0, 0, 12), foe("duellist", 20));
    while (!play.actions.some(({ ability }) => ability === "cut") && play.game.frame < 1800) hold(play, 1 / 60);
    const [duellist, began] = [play.character(play.game.find("foe")), play.game.frame];
    assert.ok(duellist && duellist.has("gameMoves") && duellist.has("gameTimes") && duellist.position.z < 16);
    if (isHit) play.game.damage(duellist.id, 1);
    while (play.actions.some(isWindingUp) && play.game.frame < 2000) hold(play, 1 / 60);
    return play.game.frame - began;
  };
  assert.ok(Math.abs((await windUp(false)) - 0.8 * 60) <= 1);
  assert.ok(Math.abs((await windUp(true)) - 0.9 * 60) <= 2);
});

test("a swing breaks what is in front, and is worth three on an enemy that has not noticed", async () => {
  const entities = [hero(0, 0, 14), foe("deaf", 16, 0), { kind: "destructible", name: "crate", position: [0, 0, 12] }];
  const play = new Play(await load(layoutWith(entities, { enemy_types: { deaf: { health: 600, view_angle: 90 } } })));
  assert.equal(health(hold(hold(play, 0.1), 1, 0, 0, "attack"), "foe"), 600 - 75);
  assert.equal(health(play, "crate"), 50);
  play.game.kill(play.game.find("foe"));
  assert.equal(health(hold(hold(play, 0.4, 0, -1), 0.5, 0, 0, "attack"), "crate"), 25);
});

test("walls, shut doors and ledges stop the hero, but stairs and a jump take it up", async () => {
  const door = { kind: "door", name: "door", position: [0, 0, 35], yaw: 180 };
  const play = await start(hero(0, 0, 32), door), { position } = play.hero;
  for (let i = 0; i < 4; ++i) hold(play, 0.6, 0, 1, "dodge");
  assert.ok(Math.abs(position.z - 34.4) < 0.01);
  assert.ok(Math.abs(hold(play, 1, 0, -0.6).hero.position.z - 31.5) < 0.5);
  assert.ok(Math.abs(hold(play, 1, 1, 0).hero.position.x - 1.1) < 0.01);
  assert.ok(Math.abs(hold(play, 1, 1, 0, "jump").hero.position.y - 1.2) < 0.01);
  play.game.call(play.game.find("door"));
  assert.ok(hold(hold(play, 1.25, -1, 0), 0.3, 0, 0).hero.position.y < 0.01);
  assert.ok(Math.abs(hold(play, 5, 0, 1).hero.position.y - 3) < 0.05);
});

test("a hero who falls off the level comes back at the checkpoint", async () => {
  const play = await start(hero(0, 0, -45), { kind: "checkpoint", name: "camp", position: [0, 0, -49], radius: 1 });
  while (play.hero.stance !== "dead" && play.game.frame < 600) hold(play, 1 / 60, 0, -1);
  assert.equal(play.hero.stance, "dead");
  assert.deepEqual(hold(play, 3).hero.position.toArray().map(Math.round), [0, 0, -49]);
});

test("a jump at a nav link takes it", async () => {
  const play = await start(hero(4, 0, 27), { kind: "nav_link", name: "ladder", position: [4, 0, 28], to: [4, 1.2, 31] });
  assert.deepEqual(hold(play, 2, 0, 0, "jump").hero.position.toArray().map(Math.round), [4, 1, 31]);
});

test("a key is used from close by, and its lock refuses until then", async () => {
  const lever = (name: string, z: number, more: object) => ({ kind: "switch", name, position: [0, 0, z], ...more });
  const play = await start(hero(0, 0, 14), lever("lock", 15, { needs: ["key"], targets: ["gate"] }), lever("key", 10, {}),
    { kind: "door", name: "gate", position: [0, 0, 35] });
  assert.deepEqual(hold(hold(play, 0.1), 1 / 60, 0, 0, "use").events.map(({ kind }) => kind), ["refused"]);
  hold(hold(hold(play, 0.7, 0, -1), 0.3), 0.7, 0, 1, "use");
  assert.equal(play.game.name(play.atHand), "lock");
  assert.equal(hold(play, 0.2, 0, 0, "use").game.status(play.game.find("gate")), "open");
});

test("a player's kit gives the combo, the dodge, the sprint and the specials", async () => {
  const kit = { ability_set: "player", sprint_speed: 10, dodge_time: 0.4, dodge_distance: 4 };
  const play = await start({ ...hero(0, 0, 14), ...kit }, { ...foe("raider", 16, 0), notice_range: 0, ai_range: 0 });
  const { position, moves } = play.hero;
  assert.deepEqual([moves.combo.map(({ damage }) => damage), moves.specials], [[22, 22, 36], ["heavy", "knife", "flask"]]);
  const before = health(hold(play, 0.1), "foe") ?? 0;
  assert.equal(health(hold(play, 1, 0, 0, 1), "foe"), before - 15);
  assert.ok(hold(play, 0.2, 0, -1, "dodge").character(play.hero.id)?.has("safe"));
  assert.ok(Math.abs(hold(play, 0.2).hero.position.z - 10) < 0.3, `${position.z}`);
  const controls = Object.assign(new Controls(), { sprint: true });
  controls.move.set(1, 0);
  for (let i = 0; i < 25; ++i) play.step(controls);
  assert.ok(Math.abs(play.hero.velocity.x - 10) < 0.1 && play.character(play.hero.id)?.has("sprinting"));
});

test("a layout with no player says so", async () => {
  await assert.rejects(start(foe("raider", 16)), /no player/);
});
