// What the game keeps: the player's progress in the browser, and on request the last two minutes as a file.
import type { Game } from "@garrison/ai";
import { layoutOf } from "./game/layout";
import { announce } from "./ui/Hud";

export const KEPT_SECONDS = 120;

export class Progress {
  private readonly key: string;

  /** Many levels may be served from one address in turn, so each goes by its first player and where that starts. */
  constructor(private readonly game: Game) {
    const player = layoutOf(game).entities.find(({ kind }) => kind === "player");
    this.key = `garrison ${location.pathname} ${player?.id ?? ""} ${player?.position.join() ?? ""}`;
  }

  load(): void {
    try {
      const text = localStorage.getItem(this.key);
      if (text) this.game.loadProgress(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
    } catch (error) {
      console.warn(error);
      announce("banner", "Your progress could not be read");
    }
  }

  save(): void {
    try {
      const letters = Array.from(this.game.saveProgress(), (byte) => String.fromCharCode(byte));
      localStorage.setItem(this.key, btoa(letters.join("")));
    } catch (error) {
      console.warn(error);
      announce("note", "Your progress could not be saved");
    }
  }
}

export function downloadRun(game: Game): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([game.keptRun()]));
  link.download = `frame-${game.frame}.garrison-run`;
  link.click();
  setTimeout(() => { URL.revokeObjectURL(link.href); }, 60_000);
  announce("note", "Saved the last two minutes");
}
