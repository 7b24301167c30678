import { STEPS_PER_SECOND, type Game } from "@garrison/ai";
import { STEP } from "./game/maths";
import { Play } from "./game/Play";
import { downloadRun, KEPT_SECONDS, Progress } from "./saves";
import { element } from "./ui/dom";
import { announce, Hud } from "./ui/Hud";
import { Input } from "./ui/Input";
import { Menu } from "./ui/Menu";
import { Plates } from "./ui/Plates";
import type { View } from "./view/View";

const SAVE_EVERY = 10 * STEPS_PER_SECOND;
/** Seconds. After a longer gap the game slows down, and does not race to catch up. */
const LONGEST_GAP = 0.25;

/** The loop: 60 steps a second at any frame rate, and a picture between the last two. */
export class App {
  private play: Play;
  private readonly hud = new Hud();
  private readonly plates = new Plates();
  private readonly progress: Progress;
  private readonly menu: Menu;
  private readonly input: Input;
  /** Seconds that have passed and not yet been stepped. */
  private owed = 0;
  /** Seconds for which a game that stands still is drawn on, so that all comes to rest. */
  private settling = 0;
  private wasHeld = false;

  constructor(
    private readonly game: Game,
    private readonly view: View,
    canvas: HTMLElement,
  ) {
    this.progress = new Progress(game);
    this.progress.load();
    game.keep(KEPT_SECONDS);
    this.play = this.begin();
    view.camera.yaw = this.play.hero.yaw;

    this.menu = new Menu(canvas);
    this.input = new Input(canvas, {
      menu: () => { this.menu[this.menu.isOpen ? "close" : "open"](); },
      download: () => { downloadRun(game); },
    });
    element("restart").addEventListener("click", () => { this.restart(); });
    // A page that has not played leaves the progress as it found it.
    const startedAt = game.frame;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && game.frame !== startedAt) this.progress.save();
    });
    addEventListener("resize", () => {
      view.stage.resize();
      this.settling = STEP;
    });
  }

  frame(gap: number): void {
    const { game, view, input, menu } = this;
    const seconds = Math.min(gap, LONGEST_GAP);
    if (game.revision !== this.play.revision) {
      this.play = this.begin();
      announce("note", "The editor changed the level");
    }
    // The editor's pause takes over from the menu's, or the steps that it grants would not run.
    if (game.isPaused && menu.isOpen && !this.wasHeld) menu.close();
    this.wasHeld = game.isPaused;
    element("held").hidden = !game.isPaused;

    input.poll(seconds);
    if (menu.isOpen) input.look.set(0, 0);
    if (input.look.lengthSq() > 0) this.settling = 0.5;
    view.camera.turn(input.look);

    const stopped = Math.min(view.hitStop, seconds);
    view.hitStop -= stopped;
    for (this.owed += seconds - stopped; this.owed >= STEP; this.owed -= STEP) {
      if (menu.isOpen || game.isPaused) input.forget();
      else this.step();
    }

    if (this.settling <= 0) return;
    this.settling -= seconds;
    view.draw(this.play, menu.isOpen || game.isPaused ? 1 : this.owed / STEP, seconds - stopped * 0.8);
    this.plates.draw(this.play, view);
  }

  private step(): void {
    const { play, view } = this;
    play.step(this.input.take(view.camera.yaw));
    view.track(play);
    this.hud.track(play);
    this.settling = 0.5;
    if (play.events.some(({ kind }) => kind === "respawned")) view.camera.yaw = play.hero.yaw;
    if (this.game.frame % SAVE_EVERY === SAVE_EVERY - 1) this.progress.save();
  }

  private begin(): Play {
    const play = new Play(this.game);
    this.view.show(play);
    this.hud.track(play);
    this.settling = 0.5;
    return play;
  }

  private restart(): void {
    this.game.restart();
    this.progress.save();
    this.play = this.begin();
    this.view.camera.yaw = this.play.hero.yaw;
    element("resume").click();
  }
}
