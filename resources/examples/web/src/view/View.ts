import type { Id } from "@garrison/ai";
import { Vector3, type Mesh, type Object3D } from "three";
import type { Play } from "../game/Play";
import { Camera } from "./Camera";
import { Cast } from "./Cast";
import { makeLevel } from "./level";
import type { Models } from "./models";
import { Props } from "./Props";
import { Sparks } from "./Sparks";
import type { Stage } from "./Stage";
import { Telegraphs } from "./Telegraphs";

const point = new Vector3();

/** Draws a `Play`, and never changes it. */
export class View {
  readonly camera: Camera;
  readonly cast: Cast;
  /** Seconds for which the game should hold still, so that a blow is felt. */
  hitStop = 0;
  private readonly props = new Props();
  private readonly sparks = new Sparks();
  private readonly telegraphs = new Telegraphs();
  private level: Mesh | undefined;

  constructor(
    readonly stage: Stage,
    models: Models,
    private readonly levelModel?: Object3D,
  ) {
    this.camera = new Camera(stage.camera);
    this.cast = new Cast(models);
    stage.scene.add(this.cast, this.props, this.sparks, this.telegraphs);
  }

  /** For each new `Play`. */
  show(play: Play): void {
    this.level?.removeFromParent().geometry.dispose();
    this.stage.scene.add((this.level = makeLevel(play.collision, this.levelModel)));
    this.props.dismiss();
    this.cast.dismiss();
    this.cast.track(play);
  }

  /** After each step. */
  track(play: Play): void {
    this.showCues(play);
    this.showEvents(play);
    this.cast.track(play);
    this.sparks.trail(play.game.projectiles());
  }

  draw(play: Play, between: number, seconds: number): void {
    const { hero } = play;
    this.cast.draw(between, seconds);
    this.props.draw(play, seconds);
    this.telegraphs.draw(play);
    this.sparks.draw(play.game.projectiles(), between, seconds);
    point.copy(this.cast.living.get(hero.id)?.mesh.position ?? hero.position);
    point.y += hero.height * (hero.isCrouching ? 0.7 : 0.9);
    this.camera.follow(point, play.collision, seconds);
    this.stage.render(point);
  }

  private showCues(play: Play): void {
    const { hero } = play;
    for (const { kind, who } of play.cues) {
      const at = this.chestOf(play, who);
      if (kind === "swing") this.sparks.slash(at, hero.yaw, hero.step === 1 ? -140 : 140, hero.swing.reach * 0.8, 0xeaf6ff);
      if (kind === "blocked") this.sparks.burst(at, 0xcfe3ff, 10);
      if (kind === "parried") {
        this.sparks.burst(at, 0xfff2b0, 40, 7);
        this.jolt(0.14, 0.7);
      }
    }
  }

  private showEvents(play: Play): void {
    const { sparks } = this;
    const hero = play.hero.id;
    for (const { kind, who, other, amount } of play.events) {
      const figure = this.cast.living.get(who);
      if (kind === "damaged" && amount > 0) {
        if (figure) figure.flash = Math.min(amount / 8, 1);
        sparks.burst(this.chestOf(play, who), who === hero ? 0xff4436 : 0xffc45e, Math.min(4 + amount / 2, 24));
        if (who === hero || other === hero) this.jolt(0.05, who === hero ? Math.min(0.4 + amount / 40, 1) : 0.4);
      } else if (kind === "died" || kind === "threshold") {
        sparks.burst(this.chestOf(play, who), 0xff8a3c, 36, 6);
        if (other === hero) this.jolt(0.1, 0.7);
      } else if (kind === "healed" || kind === "respawned" || kind === "spawned") {
        sparks.burst(this.chestOf(play, who), kind === "spawned" ? 0xc9a8ff : 0x8cf5b2, 18, 1.5, -5);
      } else if (kind === "landed" || kind === "missed") {
        const [action, enemy] = [play.actions.find((one) => one.who === who), play.character(who)];
        if (!action || !enemy || action.isShot || (action.kind !== "melee" && action.kind !== "area")) continue;
        const radius = action.kind === "area" ? action.radius : action.range;
        sparks.slash(this.chestOf(play, who), enemy.yaw, action.arc, radius * 0.85, 0xff9a5c);
      }
    }
  }

  private chestOf(play: Play, id: Id): Vector3 {
    const figure = this.cast.living.get(id);
    point.copy(figure?.mesh.position ?? play.entity(id)?.position ?? play.hero.position);
    return point.setY(point.y + Math.min((figure?.height ?? 1) * 0.62, 1.5));
  }

  private jolt(hitStop: number, shake: number): void {
    this.hitStop = Math.max(this.hitStop, hitStop);
    this.camera.shake = Math.max(this.camera.shake, shake);
  }
}
