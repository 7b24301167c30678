// Holds the binding to garrison.h and to the built module, so that none of the three can change alone.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { STEPS_PER_SECOND } from "../src/index.js";
import { Module } from "../src/Module.js";
import * as names from "../src/names.js";
import * as structs from "../src/structs.js";
import { instantiate } from "../src/wasm.js";
import { ROOT, WASM } from "./support.js";

const header = readFileSync(join(ROOT, "core/runtime/include/garrison/garrison.h"), "utf8").replace(/\/\*.*?\*\//gs, "");
const source = (file: string) => readFileSync(join(import.meta.dirname, "../src", file), "utf8");
const groups = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map((match) => match.slice(1) as [string, string, string]);
const camel = (name: string) => name.toLowerCase().replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());

const ENUMS: Record<string, readonly string[]> = {
  kind: names.KINDS, state: names.STATES, activity: names.ACTIVITIES, order: names.ORDERS, leap: names.LEAPS,
  ability_kind: names.ABILITY_KINDS, phase: names.PHASES, event_kind: names.EVENT_KINDS, owner: names.OWNERS,
};
const STRUCTS = {
  event: structs.GameEvent, character: structs.Character, intent: structs.Intent, action: structs.Action,
  projectile: structs.Projectile, entity: structs.Entity, nav_hit: structs.NavHit, ability: structs.Ability, kit: structs.Kit,
};

function layoutOf(struct: string) {
  const body = groups(header, /typedef struct garrison_(\w+) \{(.*?)\}/gs).find(([name]) => name === struct)?.[1] ?? "";
  let size = 0;
  const fields = groups(body, /(\w+) ([\w, ]+);/g).flatMap(([type, list]) =>
    list.split(", ").map((name) => {
      const at = size;
      size += type === "garrison_vec3" ? 24 : type === "double" ? 8 : 4;
      return { name: camel(name), type, at };
    }));
  return { fields, size };
}

test("every function is declared as the header has it, is exported, and is used", () => {
  const typeOf = (c: string) =>
    c.includes("*") ? "Pointer" : ({ bool: "Bool", uint64_t: "bigint", void: "void" }[c.trim()] ?? "number");
  const functions = groups(header, /^GARRISON_API ([^(]*?)\b(garrison_\w+)\((.*?)\);/gms);
  const wanted = functions.map(([result, name, list]) => {
    const parameters = groups(list, /([^,]*[ *])(\w+)(?:,|$)/g).map(([type, it]) => `${camel(it)}:${typeOf(type)}`);
    return `${name}(${parameters.join().replace("with:", "withName:")}):${typeOf(result)}`;
  });
  assert.deepEqual(source("exports.ts").replace(/\s/g, "").match(/garrison_\w+\(.*?\):\w+/g), wanted);

  const all = functions.map(([, name]) => name).sort();
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(WASM)).map(({ name }) => name);
  assert.deepEqual(exported.filter((name) => name.startsWith("garrison_")).sort(), all);

  const users = readdirSync(join(import.meta.dirname, "../src")).filter((file) => file !== "exports.ts").map(source).join();
  // Words and enumerators are strings here.
  assert.deepEqual(all.filter((name) => !new RegExp(`${name}[("]`).test(users)), ["garrison_name_of", "garrison_word_for"]);
});

test("every enumeration has the header's order and the library's names", async () => {
  const declared = groups(header, /typedef enum garrison_(\w+) \{(.*?)\}/gs).map(([name, body]) =>
    [name, body.toLowerCase().split(",").map((value) => value.trim().replace(`garrison_${name}_`, ""))]);
  assert.deepEqual(ENUMS, Object.fromEntries(declared));

  const m = new Module(await instantiate(WASM));
  for (const [what, values] of Object.entries(ENUMS))
    assert.deepEqual(values.map((_, i) => m.textAt(m.enter().garrison_name_of(m.text(what), i))), values);
});

test("the constants are the header's", () => {
  const flags = groups(header, /#define GARRISON_FLAG_(\w+) (\d+)u/g).map(([name, bit]) => [camel(name), Number(bit)]);
  assert.deepEqual(structs.Flag, Object.fromEntries(flags));
  assert.equal(structs.UNSET, Number(/GARRISON_UNSET \((.*)f\)/.exec(header)?.[1]));
  assert.equal(STEPS_PER_SECOND, Number(/GARRISON_STEPS_PER_SECOND (\d+)/.exec(header)?.[1]));
});

test("every struct is known, and those that are read as plain numbers hold nothing else", () => {
  const declared = groups(header, /typedef struct garrison_(\w+) \{/g).map(([name]) => name);
  assert.deepEqual(declared.sort(), [...Object.keys(STRUCTS), "vec3", "pose", "ray", "triangle"].sort());
  assert.deepEqual(["vec3", "ray", "triangle"].map((name) => layoutOf(name).size), [structs.VEC3_SIZE, 48, 72]);
});

for (const [struct, Item] of Object.entries(STRUCTS)) {
  test(`each field of garrison_${struct} is read from its own place`, () => {
    const { fields, size } = layoutOf(struct);
    assert.equal(Item.size, size);
    assert.deepEqual(Object.keys(new Item()), fields.map(({ name }) => name));

    const read = (view: DataView) => {
      const [reader, item] = [new structs.Reader((word) => `word ${word}`), new Item()];
      reader.view = view;
      item.read(reader);
      assert.equal(reader.at, size);
      return { ...(item as object) };
    };
    const blank = read(new DataView(new ArrayBuffer(size)));
    for (const { name, type, at } of fields) {
      const view = new DataView(new ArrayBuffer(size));
      const was: unknown = blank[name as keyof object];
      let wanted: unknown = typeof was === "boolean" ? true : 1;
      if (type === "garrison_vec3") {
        [1, 2, 3].forEach((value, i) => { view.setFloat64(at + 8 * i, value, true); });
        wanted = { x: 1, y: 2, z: 3 };
      } else view[type === "float" ? "setFloat32" : "setInt32"](at, 1, true);
      if (type === "garrison_word") wanted = "word 1";
      else if (typeof was === "string") {
        const own = { event: "event_kind", action: "ability_kind", ability: "ability_kind" }[struct];
        wanted = ENUMS[name === "kind" ? (own ?? name) : name.replace("nextL", "l")]?.[1];
      }
      assert.deepEqual(read(view), { ...blank, [name]: wanted }, name);
    }
  });
}

test("each field of garrison_pose is written to its own place", () => {
  const { fields, size } = layoutOf("pose");
  assert.equal(structs.POSE_SIZE, size);
  const view = new DataView(new Uint8Array(size).fill(255).buffer);
  structs.writePose(view, 0, { position: { x: 1, y: 2, z: 3 }, who: 4, yaw: 5, pitch: 6 });
  const valueOf = (type: string, at: number) =>
    type === "garrison_vec3" ? [0, 8, 16].map((axis) => view.getFloat64(at + axis, true))
      : view[type === "float" ? "getFloat32" : "getUint32"](at, true);
  assert.deepEqual(Object.fromEntries(fields.map(({ name, type, at }) => [name, valueOf(type, at)])),
    { position: [1, 2, 3], who: 4, yaw: 5, pitch: 6, reserved: 0 });
});
