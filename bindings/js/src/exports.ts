/** An address in the module's memory, or a slot in its table of functions. 0 is null. */
export type Pointer = number;
/** 0 or 1. */
type Bool = number;

/** What garrison.wasm exports. garrison.h says what each function does. */
export interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(memory: Pointer): void;

  garrison_name_of(what: Pointer, value: number): Pointer;
  garrison_version(): Pointer;
  garrison_load(bytes: Pointer, size: number, error: Pointer, errorSize: number): Pointer;
  garrison_free(game: Pointer): void;
  garrison_error(game: Pointer): Pointer;
  garrison_log_to(game: Pointer, log: Pointer, user: Pointer): Bool;
  garrison_restart(game: Pointer, seed: number): Bool;
  garrison_play_scenario(game: Pointer, name: Pointer): number;
  garrison_reload(game: Pointer, bytes: Pointer, size: number): Bool;
  garrison_revision(game: Pointer): number;
  garrison_step(game: Pointer): Bool;
  garrison_frame(game: Pointer): number;
  garrison_hash(game: Pointer): bigint;
  garrison_find(game: Pointer, name: Pointer): number;
  garrison_name(game: Pointer, entity: number): Pointer;
  garrison_text(game: Pointer, word: number): Pointer;
  garrison_word_for(game: Pointer, text: Pointer): number;
  garrison_status(game: Pointer, entity: number): Pointer;
  garrison_layout(game: Pointer): Pointer;
  garrison_set_poses(game: Pointer, poses: Pointer, count: number, stride: number): number;
  garrison_control(game: Pointer, enemy: number, motion: number, timing: number, outcome: number): Bool;
  garrison_land(game: Pointer, enemy: number): Bool;
  garrison_interrupt(game: Pointer, who: number, seconds: number): Bool;
  garrison_damage(game: Pointer, who: number, amount: number, poiseDamage: number, by: number): Bool;
  garrison_set_health(game: Pointer, who: number, health: number, by: number): Bool;
  garrison_kill(game: Pointer, who: number, by: number): Bool;
  garrison_respawn(game: Pointer, player: number, alone: Bool): Bool;
  garrison_add(game: Pointer, name: Pointer, kind: number, position: Pointer, yaw: number, fieldsJson: Pointer): number;
  garrison_remove(game: Pointer, who: number): Bool;
  garrison_call(game: Pointer, entity: number, verb: Pointer, withName: Pointer): Bool;
  garrison_raise(game: Pointer, destructible: number, position: Pointer, yaw: number): Bool;
  garrison_lower(game: Pointer, destructible: number): Bool;
  garrison_teleport(game: Pointer, who: number, position: Pointer, yaw: number): Bool;
  garrison_set_faction(game: Pointer, who: number, faction: Pointer): Bool;
  garrison_give_target(game: Pointer, enemy: number, target: number): Bool;
  garrison_set_threat(game: Pointer, enemy: number, target: number, threat: number): Bool;
  garrison_set_variable(game: Pointer, enemy: number, name: Pointer, value: number): Bool;
  garrison_noise(game: Pointer, position: Pointer, range: number): Bool;
  garrison_crouch(game: Pointer, player: number, on: Bool): Bool;
  garrison_use(game: Pointer, player: number, target: number): Bool;
  garrison_switch_at_hand(game: Pointer, player: number): number;
  garrison_walk(game: Pointer, player: number, to: Pointer, yaw: number): Bool;
  garrison_steer(game: Pointer, player: number, heading: number, yaw: number): Bool;
  garrison_attack(game: Pointer, player: number, target: number, amount: number, poiseDamage: number,
    range: number): Bool;
  garrison_lock_on(game: Pointer, player: number, target: number, point: number): Bool;
  garrison_use_ability(game: Pointer, player: number, ability: Pointer, target: number, yaw: number, pitch: number): Bool;
  garrison_sprint(game: Pointer, player: number, on: Bool): Bool;
  garrison_dodge(game: Pointer, player: number, heading: number): Bool;
  garrison_submit(game: Pointer, stepJson: Pointer): Bool;
  garrison_events(game: Pointer, out: Pointer, capacity: number, stride: number): number;
  garrison_characters(game: Pointer, out: Pointer, capacity: number, stride: number): number;
  garrison_intents(game: Pointer, out: Pointer, capacity: number, stride: number): number;
  garrison_actions(game: Pointer, out: Pointer, capacity: number, stride: number): number;
  garrison_abilities(game: Pointer, who: number, out: Pointer, capacity: number, stride: number): number;
  garrison_get_kit(game: Pointer, player: number, out: Pointer, size: number): Bool;
  garrison_projectiles(game: Pointer, out: Pointer, capacity: number, stride: number): number;
  garrison_entities(game: Pointer, out: Pointer, capacity: number, stride: number): number;
  garrison_get_entity(game: Pointer, id: number, out: Pointer, size: number): Bool;
  garrison_triangles(game: Pointer, out: Pointer, capacity: number, stride: number): number;
  garrison_nav_nearest(game: Pointer, who: number, point: Pointer, range: number, out: Pointer): Bool;
  garrison_nav_connects(game: Pointer, who: number, from: Pointer, to: Pointer): Bool;
  garrison_nav_path(game: Pointer, who: number, from: Pointer, to: Pointer, out: Pointer, capacity: number,
    complete: Pointer): number;
  garrison_nav_random(game: Pointer, who: number, centre: Pointer, radius: number, seed: number, out: Pointer): Bool;
  garrison_nav_ray(game: Pointer, who: number, from: Pointer, to: Pointer, out: Pointer, size: number): Bool;
  garrison_nav_spot(game: Pointer, enemy: number, move: Pointer, out: Pointer): Bool;
  garrison_answer_rays(game: Pointer, answer: Pointer, user: Pointer): Bool;
  garrison_save(game: Pointer, buffer: Pointer, size: number): number;
  garrison_restore(game: Pointer, bytes: Pointer, size: number): Bool;
  garrison_save_progress(game: Pointer, buffer: Pointer, size: number): number;
  garrison_load_progress(game: Pointer, bytes: Pointer, size: number): Bool;
  garrison_record(game: Pointer, write: Pointer, user: Pointer): Bool;
  garrison_keep(game: Pointer, seconds: number): Bool;
  garrison_write_kept(game: Pointer, write: Pointer, user: Pointer): Bool;
  garrison_link(game: Pointer, send: Pointer, user: Pointer): Bool;
  garrison_link_receive(game: Pointer, bytes: Pointer, size: number): Bool;
  garrison_link_is_paused(game: Pointer): Bool;
}
