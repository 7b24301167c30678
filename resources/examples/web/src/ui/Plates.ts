import type { Character } from "@garrison/ai";
import { Vector3 } from "three";
import type { Play } from "../game/Play";
import type { View } from "../view/View";
import { element, setFill } from "./dom";
import { isBoss } from "./Hud";

const REACH = 35; // metres
const point = new Vector3();

/** Over each enemy's head: its health once it is hurt or fighting, and how near it is to noticing the hero. */
export class Plates {
  private readonly plates: HTMLElement[] = [];

  draw(play: Play, view: View): void {
    const { camera } = view.stage;
    let used = 0;
    for (const character of play.characters) {
      const figure = view.cast.living.get(character.id);
      const mood = moodOf(character);
      const hasBar = (character.health < character.maxHealth || mood === "fighting") && !isBoss(play, character);
      if (!figure || character.id === play.hero.id || (!hasBar && mood !== "wary")) continue;
      point.copy(figure.mesh.position).y += figure.height + 0.3;
      if (point.distanceTo(camera.position) > REACH) continue;
      // A suspicion is shown through walls, since that is where a sneaking player is.
      if (mood !== "wary" && !play.collision.isClear(camera.position, point)) continue;
      if (Math.abs(point.project(camera).z) > 1) continue;

      const plate = (this.plates[used++] ??= element("plates").appendChild(document.createElement("div")));
      if (!plate.firstChild) plate.innerHTML = `<div class="mark"></div><div class="bar"></div>`;
      plate.className = `plate ${mood} ${hasBar ? "" : "whole"} ${play.isHostile(character) ? "" : "friend"}`;
      plate.style.translate = `${((1 + point.x) * innerWidth) / 2}px ${((1 - point.y) * innerHeight) / 2}px`;
      plate.style.setProperty("--suspicion", character.suspicion.toFixed(2));
      setFill(plate, character.health / character.maxHealth);
    }
    this.plates.forEach((plate, i) => (plate.hidden = i >= used));
  }
}

function moodOf({ target, suspicion, activity }: Readonly<Character>): "fighting" | "wary" | "calm" {
  if (target !== 0) return "fighting";
  return suspicion > 0 || activity === "investigating" || activity === "looking" || activity === "searching" ? "wary" : "calm";
}
