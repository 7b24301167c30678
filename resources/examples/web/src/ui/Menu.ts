import { element } from "./dom";

/** The pause menu, and the mouse, which the game holds only while that is shut. */
export class Menu {
  constructor(private readonly canvas: HTMLElement) {
    element("resume").addEventListener("click", () => {
      this.close();
      this.takeMouse();
    });
    canvas.addEventListener("click", () => { this.takeMouse(); });
    // Escape frees the mouse without a key event.
    document.addEventListener("pointerlockchange", () => {
      if (!document.pointerLockElement) this.open();
    });
    this.open();
  }

  get isOpen(): boolean {
    return document.body.dataset.state === "paused";
  }

  open(): void {
    if (document.body.dataset.state === "failed") return;
    document.body.dataset.state = "paused";
    document.exitPointerLock();
    element("resume").focus();
  }

  close(): void {
    document.body.dataset.state = "playing";
  }

  /** A browser may refuse, as just after Escape. The keys still work, and the next click asks again. */
  private takeMouse(): void {
    Promise.resolve(this.canvas.requestPointerLock()).catch(() => undefined);
  }
}
