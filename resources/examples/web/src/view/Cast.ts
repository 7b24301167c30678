import type { Character, Id } from "@garrison/ai";
import { Group } from "three";
import type { Play } from "../game/Play";
import { isWindingUp } from "../game/Puppets";
import { Figure } from "./Figure";
import type { Models } from "./models";
import { actionPose, heroPose, LEAP, REEL, REST, SLEEP } from "./poses";
import { Rig } from "./rig";

const CORPSE_LASTS = 4; // seconds

/** Keeps a figure for each living character, and for a while for each dead one. */
export class Cast extends Group {
  readonly living = new Map<Id, Figure>();
  private readonly corpses = new Set<Figure>();
  private readonly rigs = new Map<string, Rig>();

  constructor(models: Models) {
    super();
    for (const [name, model] of models)
      this.rigs.set(name, new Rig(model, name === "builtin:shield_bearer.glb" ? "leftArm" : "rightArm"));
  }

  /** After each step. */
  track(play: Play): void {
    for (const [id, figure] of this.living) {
      if (play.character(id)) continue;
      this.living.delete(id);
      if (play.events.some(({ kind, who }) => kind === "died" && who === id)) {
        figure.die();
        this.corpses.add(figure);
      } else figure.dispose();
    }
    for (const character of play.characters) {
      const figure = this.living.get(character.id) ?? this.create(play, character);
      figure.track(character);
      choosePose(figure, play, character);
    }
  }

  draw(between: number, seconds: number): void {
    for (const figure of this.living.values()) figure.draw(between, seconds);
    for (const corpse of this.corpses) {
      corpse.draw(between, seconds);
      if ((corpse.deadFor ?? 0) > CORPSE_LASTS && this.corpses.delete(corpse)) corpse.dispose();
    }
  }

  dismiss(): void {
    for (const figure of [...this.living.values(), ...this.corpses]) figure.dispose();
    this.living.clear();
    this.corpses.clear();
  }

  /** A character with a model of its own gets a built-in one, of its height. */
  private create(play: Play, character: Readonly<Character>): Figure {
    const type = play.typeOf(character);
    const own = this.rigs.get(type?.model ?? "");
    const rig = own ?? this.rigs.get(character.has("player") ? "builtin:player.glb" : "builtin:raider.glb");
    if (!rig) throw new Error("The game was built without its models.");
    const figure = new Figure(rig, character, type, own ? 1 : (type ?? character).height / rig.height);
    this.living.set(character.id, figure);
    this.add(figure.mesh);
    return figure;
  }
}

function choosePose(figure: Figure, { hero, actions, puppets }: Play, character: Readonly<Character>): void {
  if (character.id === hero.id) {
    figure.pose = heroPose(hero);
    figure.snap = hero.stance === "free" ? 14 : 32;
    figure.roll = hero.stance === "dodge" ? Math.min(hero.time / (0.8 * hero.moves.dodge.lasts), 1) * 2 * Math.PI : 0;
    return;
  }
  const action = actions.find(({ who }) => who === character.id);
  const progress = action ? puppets.progressOf(action) : 0;
  const isStriking = action && (!isWindingUp(action) || progress > 0.8);
  figure.cycle = puppets.cycleOf(character.id) ?? figure.cycle;
  figure.snap = isStriking ? 30 : action ? 6 : 12;
  figure.warning = action && isWindingUp(action) && action.kind !== "defend" && progress > 0.6 ? progress : 0;
  if (character.has("staggered")) figure.pose = REEL;
  else if (action) figure.pose = actionPose(action, progress, figure.rig.hasArms);
  else figure.pose = character.leap !== "none" ? LEAP : character.activity === "asleep" ? SLEEP : REST;
}
