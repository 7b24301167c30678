import { Game, type Link } from "@garrison/ai";
import { App } from "./App";
import { element, setText } from "./ui/dom";
import "./ui/style.css";
import { loadLevel, loadModels } from "./view/models";
import { Stage } from "./view/Stage";
import { View } from "./view/View";

declare global {
  interface Window {
    /** For the browser's console: `garrison.hash`, `garrison.kill(garrison.find("boss"))`. */
    garrison: Game;
  }
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

function fail(error: unknown): void {
  console.error(error);
  setText(element("message"), messageOf(error));
  document.body.dataset.state = "failed";
  document.exitPointerLock();
}

function showLink({ state, problem }: Pick<Link, "state" | "problem">): void {
  document.body.dataset.link = state;
  const words = { connecting: "Reaching the editor…", open: "Linked to the editor", closed: "Not linked" };
  setText(element("link"), problem || words[state]);
}

async function start(): Promise<void> {
  const options = new URLSearchParams(location.search);
  const canvas = element("game") as HTMLCanvasElement;
  const stage = new Stage(canvas, options.get("quality") === "low");
  const [game, models, level] = await Promise.all([
    Game.load("layout.garrison-runtime").catch((cause: unknown) => {
      throw new Error(`The level could not be loaded. ${messageOf(cause)}`, { cause });
    }),
    loadModels(),
    loadLevel(),
  ]);
  const app = new App((window.garrison = game), new View(stage, models, level), canvas);

  const editor = options.get("link");
  try {
    if (editor) showLink(game.link(editor, { onChange: showLink }));
  } catch {
    showLink({ state: "closed", problem: "The link is not a ws:// address." });
  }

  for (let last = performance.now(); ; ) {
    const now = await new Promise(requestAnimationFrame);
    app.frame(Math.max(now - last, 0) / 1000);
    last = now;
  }
}

start().catch(fail);
