import type { Pointer } from "./exports.js";
import { Link, type LinkOptions, type Socket } from "./Link.js";
import { List } from "./List.js";
import { GarrisonError, Module } from "./Module.js";
import { KINDS, OWNERS } from "./names.js";
import { Nav } from "./Nav.js";
import { Ability, Action, Character, Entity, GameEvent, Intent, Kit, Projectile } from "./structs.js";
import { POSE_SIZE, UNSET, VEC3_SIZE, writePose, type Id, type Pose, type Vec3 } from "./structs.js";
import { instantiate, read, toArray, type Bytes, type Source } from "./wasm.js";

export const STEPS_PER_SECOND = 60;

/** Who moves an enemy, who says when its abilities land, and who applies their results. What is left out stays. */
export type Control = Partial<Record<"motion" | "timing" | "outcome", "core" | "game">>;
/** Is given its own copy of the bytes. */
export type Write = (bytes: Uint8Array<ArrayBuffer>) => void;
/**
 * `rays` holds six numbers for each ray: from x, y, z and to x, y, z. Set `blocked[i]` to 1 if level geometry lies
 * between them, and else to 0. Both arrays last only until it returns.
 */
export type AnswerRays = (rays: Float64Array, blocked: Uint8Array) => void;

/**
 * A level being played.
 *
 * An input takes effect in the next `step()`. It gives false if it could have no effect, and `error` then says why.
 * Anything else that fails throws a `GarrisonError`, and has changed nothing. What a callback throws comes out of the
 * call that led to it, once the core has finished. A callback cannot use the game.
 *
 * Each function that gives a list gives the same array of the same objects every time: copy what must be kept.
 */
export class Game {
  readonly nav: Nav;
  readonly #module: Module;
  readonly #lists;
  readonly #callbacks: Record<"log" | "answer" | "record" | "kept" | "link", Pointer>;
  #log: ((message: string) => void) | undefined;
  #answer: AnswerRays | undefined;
  #record: Write | undefined;
  #kept: Uint8Array[] = [];
  #link: Link | undefined;

  /** Takes a `runtime` export. The game has the seed 1. `wasm` stands in for the package's own garrison.wasm. */
  static async load(source: Source, options: { wasm?: Source | WebAssembly.Module } = {}): Promise<Game> {
    const [bytes, instance] = await Promise.all([read(source), instantiate(options.wasm)]);
    const m = new Module(instance), c = m.enter(), errorSize = 1024, error = m.room(errorSize);
    m.game = c.garrison_load(m.copy(bytes), bytes.length, error, errorSize);
    if (m.game === 0) throw new GarrisonError(m.textAt(error));
    return new Game(m);
  }

  private constructor(m: Module) {
    this.#module = m;
    this.nav = new Nav(m);
    this.#lists = {
      events: new List(m, "garrison_events", GameEvent),
      characters: new List(m, "garrison_characters", Character),
      intents: new List(m, "garrison_intents", Intent),
      actions: new List(m, "garrison_actions", Action),
      projectiles: new List(m, "garrison_projectiles", Projectile),
      entities: new List(m, "garrison_entities", Entity),
    };
    this.#callbacks = {
      log: m.callback(2, false, (message) => this.#log?.(m.textAt(message))),
      answer: m.callback(4, true, (rays, blocked, count) =>
        this.#answer?.(new Float64Array(m.view.buffer, rays, count * 6), m.bytesAt(blocked, count))),
      record: m.callback(3, false, (at, size) => this.#record?.(m.bytesAt(at, size).slice())),
      kept: m.callback(3, false, (at, size) => this.#kept.push(m.bytesAt(at, size).slice())),
      link: m.callback(3, false, (at, size) => this.#link?.send(m.bytesAt(at, size))),
    };
  }

  /** Ends the link and the recording. A game that has neither can just be left to the collector. */
  free(): void {
    const m = this.#module;
    if (m.game === 0) return;
    this.#link?.close();
    if (this.#record) this.record(undefined);
    m.enter().garrison_free(m.game);
    m.game = 0;
    m.release();
  }

  /** Of the library, as in "0.2.0". */
  get version(): string {
    return this.#module.textAt(this.#module.exports.garrison_version());
  }

  /** Why the last call that failed did. */
  get error(): string {
    return this.#module.error();
  }

  /** Hears of every failure as it happens, and of enemies that cannot spawn. */
  logTo(log: ((message: string) => void) | undefined): void {
    const m = this.#module;
    m.insist(m.enter().garrison_log_to(m.game, log ? this.#callbacks.log : 0, 0));
    this.#log = log;
  }

  /** Goes back to before frame 0. */
  restart(seed = 1): void {
    const m = this.#module;
    m.insist(m.enter().garrison_restart(m.game, seed));
  }

  /** Restarts, and takes the steps of one of the layout's scenarios before the game's own. Gives its length in frames. */
  playScenario(name: string): number {
    const m = this.#module;
    const frames = m.enter().garrison_play_scenario(m.game, m.text(name));
    m.insist(Number(frames >= 0));
    return frames;
  }

  /** Changes to another export of the level, keeping the progress and the ids. */
  reload(bytes: Bytes): void {
    this.#take("garrison_reload", bytes);
  }

  /** Rises with each reload. What was built from `layout()` or `triangles()` is then out of date. */
  get revision(): number {
    const m = this.#module;
    return m.enter().garrison_revision(m.game);
  }

  /** Runs one frame, with the inputs given since the last. */
  step(): void {
    const m = this.#module;
    m.insist(m.enter().garrison_step(m.game));
  }

  /** The last that ran, or -1. */
  get frame(): number {
    const m = this.#module;
    return m.enter().garrison_frame(m.game);
  }

  /** Of the whole state, as `garrison sim` prints it. It is the same on every platform. */
  get hash(): string {
    const m = this.#module;
    return BigInt.asUintN(64, m.enter().garrison_hash(m.game)).toString(16).padStart(16, "0");
  }

  // Names

  /** 0 if nothing has that name. */
  find(name: string): Id {
    const m = this.#module;
    return m.leave(m.enter().garrison_find(m.game, m.text(name))) >>> 0;
  }

  /** Empty for a stale id. */
  name(entity: Id): string {
    const m = this.#module;
    return m.textAt(m.leave(m.enter().garrison_name(m.game, entity)));
  }

  /** As in "alive", "dead", "open", "shut" or "disabled". Empty for a stale id. */
  status(entity: Id): string {
    const m = this.#module;
    return m.textAt(m.leave(m.enter().garrison_status(m.game, entity)));
  }

  /** As `garrison export --to json` writes it, with each entity's `custom` data. Each call parses it anew. */
  layout(): unknown {
    const m = this.#module;
    return JSON.parse(m.textAt(m.leave(m.enter().garrison_layout(m.game))));
  }

  // Inputs. A `by` or a `target` of 0 is nobody.

  /** Says where the game has put players, and enemies that it moves. Gives how many were taken. */
  setPoses(poses: readonly Pose[]): number {
    const m = this.#module, c = m.enter(), start = m.room(poses.length * POSE_SIZE);
    let at = start;
    for (const pose of poses) writePose(m.view, (at += POSE_SIZE) - POSE_SIZE, pose);
    return m.leave(c.garrison_set_poses(m.game, start, poses.length, POSE_SIZE));
  }

  /** `enemy` 0 sets the default for all. */
  control(enemy: Id, { motion, timing, outcome }: Control): boolean {
    const m = this.#module;
    const owner = (name?: "core" | "game") => OWNERS.indexOf(name ?? "unchanged");
    return m.ok(m.enter().garrison_control(m.game, enemy, owner(motion), owner(timing), owner(outcome)));
  }

  /** The enemy's animation has reached the moment of the hit. */
  land(enemy: Id): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_land(m.game, enemy));
  }

  /** Cancels a character's ability, and staggers it for that long. */
  interrupt(who: Id, seconds = 0): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_interrupt(m.game, who, seconds));
  }

  /** `amount` is before armor, and is also the `poiseDamage` unless that is given. */
  damage(who: Id, amount: number, by: Id = 0, poiseDamage = UNSET): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_damage(m.game, who, amount, poiseDamage, by));
  }

  /** The game's own figure. A fall counts as a hit of that size with no armor. */
  setHealth(who: Id, health: number, by: Id = 0): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_set_health(m.game, who, health, by));
  }

  kill(who: Id, by: Id = 0): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_kill(m.game, who, by));
  }

  /** At its last checkpoint. Unless it is `alone`, the level is put back too. */
  respawn(player: Id, { alone = false } = {}): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_respawn(m.game, player, Number(alone)));
  }

  /** `fields` are those of a layout entity. Gives an id that further inputs can use at once, or 0. */
  add(name: string, kind: "player" | "placer" | "destructible" | "marker", position: Vec3, yaw = 0,
    fields?: object): Id {
    const m = this.#module, json = fields && JSON.stringify(fields), c = m.enter();
    return m.leave(c.garrison_add(m.game, m.text(name), KINDS.indexOf(kind), m.vec3(position), yaw, m.text(json))) >>> 0;
  }

  /** Takes away what was added, or a player. */
  remove(who: Id): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_remove(m.game, who));
  }

  /** `verb` is as in a layout's calls: "shut", "despawn", "alert", "go"... `withName` is the name that an order takes. */
  call(entity: Id, verb = "call", withName?: string): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_call(m.game, entity, m.text(verb), m.text(withName)));
  }

  raise(destructible: Id, position?: Vec3, yaw = UNSET): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_raise(m.game, destructible, m.vec3(position), yaw));
  }

  lower(destructible: Id): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_lower(m.game, destructible));
  }

  teleport(who: Id, position: Vec3, yaw = UNSET): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_teleport(m.game, who, m.vec3(position), yaw));
  }

  setFaction(who: Id, faction: string): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_set_faction(m.game, who, m.text(faction)));
  }

  giveTarget(enemy: Id, target: Id): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_give_target(m.game, enemy, target));
  }

  /** Below 0 takes the target out of the enemy's table. */
  setThreat(enemy: Id, target: Id, threat: number): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_set_threat(m.game, enemy, target, threat));
  }

  /** For the input `variable`: an enemy's own or, with `enemy` 0, the level's. */
  setVariable(enemy: Id, name: string, value: number): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_set_variable(m.game, enemy, m.text(name), value));
  }

  /** Draws the idle enemies within `range`. */
  noise(position: Vec3, range: number): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_noise(m.game, m.vec3(position), range));
  }

  crouch(player: Id, on: boolean): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_crouch(m.game, player, Number(on)));
  }

  /** Works a switch. One that lacks what it needs sends `refused`. */
  use(player: Id, target: Id): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_use(m.game, player, target));
  }

  /** The nearest switch that a player can reach, for a prompt, or 0. */
  switchAtHand(player: Id): Id {
    const m = this.#module;
    return m.leave(m.enter().garrison_switch_at_hand(m.game, player)) >>> 0;
  }

  /** Starts one of a player's kit. With no `target` it takes the best in reach, or goes along `yaw` and `pitch`. */
  useAbility(player: Id, ability: string, target: Id = 0, yaw = UNSET, pitch = UNSET): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_use_ability(m.game, player, m.text(ability), target, yaw, pitch));
  }

  sprint(player: Id, on: boolean): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_sprint(m.game, player, Number(on)));
  }

  /** With no `heading`, the way that it is going, or else backwards. */
  dodge(player: Id, heading = UNSET): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_dodge(m.game, player, heading));
  }

  /** For a player that the core moves and fights for, such as a bot, as are the next three. */
  walk(player: Id, to: Vec3, yaw = UNSET): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_walk(m.game, player, m.vec3(to), yaw));
  }

  /** With no `heading` it stops. */
  steer(player: Id, heading = UNSET, yaw = UNSET): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_steer(m.game, player, heading, yaw));
  }

  attack(player: Id, target: Id, amount: number, range: number, poiseDamage = UNSET): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_attack(m.game, player, target, amount, poiseDamage, range));
  }

  lockOn(player: Id, target: Id, point = 0): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_lock_on(m.game, player, target, point));
  }

  /** Any step of a scenario, without its frame: `{ do: "damage", who: "guard", amount: 20 }`. */
  submit(step: { do: string; [field: string]: unknown }): boolean {
    const m = this.#module, json = JSON.stringify(step);
    return m.ok(m.enter().garrison_submit(m.game, m.text(json)));
  }

  // What the last frame left

  events(): readonly Readonly<GameEvent>[] {
    return this.#lists.events.read();
  }

  /** The living: the players, and then the enemies. */
  characters(): readonly Readonly<Character>[] {
    return this.#lists.characters.read();
  }

  /** One for each enemy that the game moves. */
  intents(): readonly Readonly<Intent>[] {
    return this.#lists.intents.read();
  }

  actions(): readonly Readonly<Action>[] {
    return this.#lists.actions.read();
  }

  /** Oldest first. */
  projectiles(): readonly Readonly<Projectile>[] {
    return this.#lists.projectiles.read();
  }

  /** The layout's, and then those that were added. */
  entities(): readonly Readonly<Entity>[] {
    return this.#lists.entities.read();
  }

  /** Writes into `out`, if that is given. Undefined for a stale id. */
  entity(id: Id, out = new Entity()): Entity | undefined {
    const m = this.#module, c = m.enter(), at = m.room(Entity.size);
    if (!m.ok(c.garrison_get_entity(m.game, id, at, Entity.size))) return undefined;
    out.read(m.readerAt(at));
    return out;
  }

  /** Of a living player. Writes into `out`, if that is given. */
  kit(player: Id, out = new Kit()): Kit | undefined {
    const m = this.#module, c = m.enter(), at = m.room(Kit.size);
    if (!m.ok(c.garrison_get_kit(m.game, player, at, Kit.size))) return undefined;
    out.read(m.readerAt(at));
    return out;
  }

  /** Those of a living character, in a new array. */
  abilities(who: Id): Ability[] {
    const m = this.#module, c = m.enter();
    const count = c.garrison_abilities(m.game, who, 0, 0, Ability.size), at = m.room(count * Ability.size);
    m.leave(c.garrison_abilities(m.game, who, at, count, Ability.size));
    const reader = m.readerAt(at), all = Array.from({ length: count }, () => new Ability());
    for (const ability of all) ability.read(reader);
    return all;
  }

  /** The level's triangles that collide, nine numbers each, in a new array. */
  triangles(): Float64Array {
    const m = this.#module, c = m.enter(), stride = 3 * VEC3_SIZE;
    const count = c.garrison_triangles(m.game, 0, 0, stride), at = m.room(count * stride);
    m.leave(c.garrison_triangles(m.game, at, count, stride));
    return new Float64Array(m.view.buffer, at, count * 9).slice();
  }

  /**
   * Has the game's physics answer the core's rays, in a few large batches a frame. If `answer` throws, so does `step()`,
   * which then has not run, and keeps its inputs. With undefined, the export's triangles answer.
   */
  answerRays(answer: AnswerRays | undefined): void {
    const m = this.#module;
    m.insist(m.enter().garrison_answer_rays(m.game, answer ? this.#callbacks.answer : 0, 0));
    this.#answer = answer;
  }

  // Saving. Neither kind holds inputs that wait for a step.

  /** Exact and quick, for rollback, within one release and export. Gives part of `reuse` if the save fits in that. */
  save(reuse?: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
    return this.#give("garrison_save", reuse);
  }

  restore(save: Bytes): void {
    this.#take("garrison_restore", save);
  }

  /** A player's save file. It loads into a patched level, and in every later release. */
  saveProgress(): Uint8Array<ArrayBuffer> {
    return this.#give("garrison_save_progress");
  }

  loadProgress(progress: Bytes): void {
    this.#take("garrison_load_progress", progress);
  }

  // Runs and the live link

  /** Writes a run (.garrison-run) as the game goes, from any frame. With undefined it flushes and stops. */
  record(write: Write | undefined): void {
    const m = this.#module;
    // The end of the last run goes to the last writer.
    if (this.#record) m.insist(m.enter().garrison_record(m.game, 0, 0));
    const c = m.enter();
    this.#record = write;
    if (write) m.insist(c.garrison_record(m.game, this.#callbacks.record, 0));
  }

  /** Keeps at least the last `seconds` in memory, for `keptRun()`. 0 stops. */
  keep(seconds: number): void {
    const m = this.#module;
    m.insist(m.enter().garrison_keep(m.game, seconds));
  }

  /** What `keep()` has kept, as the bytes of a .garrison-run. */
  keptRun(): Uint8Array<ArrayBuffer> {
    const m = this.#module;
    m.insist(m.enter().garrison_write_kept(m.game, this.#callbacks.kept, 0));
    const pieces = this.#kept.splice(0);
    const run = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    let at = 0;
    for (const piece of pieces) run.set(piece, (at += piece.length) - piece.length);
    return run;
  }

  /** Streams the game to the editor's ws:// address, in place of any earlier link. Node 20 needs a socket from `ws`. */
  link(to: string | URL | Socket, options: LinkOptions = {}): Link {
    this.#module.enter();
    const isAddress = typeof to === "string" || to instanceof URL;
    if (isAddress && !("WebSocket" in globalThis))
      throw new GarrisonError("There is no WebSocket here. Give link() a socket instead of an address.");
    const socket = isAddress ? new WebSocket(to) : to;
    this.#link?.close();
    return (this.#link = new Link(this.#module, socket, this.#callbacks.link, options));
  }

  /** Whether the editor asks the game not to step. A single step that it grants makes this false for one frame. */
  get isPaused(): boolean {
    const m = this.#module;
    return m.ok(m.enter().garrison_link_is_paused(m.game));
  }

  #take(how: "garrison_reload" | "garrison_restore" | "garrison_load_progress", from: Bytes): void {
    const m = this.#module, bytes = toArray(from);
    m.insist(m.enter()[how](m.game, m.copy(bytes), bytes.length));
  }

  #give(how: "garrison_save" | "garrison_save_progress", reuse?: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
    const m = this.#module, c = m.enter();
    const size = c[how](m.game, 0, 0);
    m.insist(size);
    const at = m.room(size);
    m.insist(c[how](m.game, at, size));
    const out = reuse && reuse.length >= size ? reuse.subarray(0, size) : new Uint8Array(size);
    out.set(m.bytesAt(at, size));
    return out;
  }
}
