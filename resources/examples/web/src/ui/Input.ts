import { Vector2 } from "three";
import { Controls } from "../game/Hero";
import { cos, sin } from "../game/maths";

type Deed = NonNullable<Controls["pressed"]> | "block" | "sprint" | "menu" | "download";

/** Keys go by their place on the keyboard, and buttons by the standard gamepad's numbers. */
const BINDINGS: Partial<Record<string, Deed>> = {
  Mouse0: "attack", KeyJ: "attack", Pad2: "attack", Pad5: "attack",
  Mouse2: "block", KeyK: "block", Pad4: "block",
  Space: "dodge", Pad1: "dodge",
  KeyF: "jump", Pad0: "jump",
  ShiftLeft: "sprint", Pad6: "sprint",
  Digit1: 0, Pad14: 0, Digit2: 1, Pad12: 1, Digit3: 2, Pad15: 2,
  KeyE: "use", Pad3: "use",
  KeyC: "crouch", Pad10: "crouch",
  Escape: "menu", Pad9: "menu",
  KeyR: "download", Pad8: "download",
};
const DEAD_ZONE = 0.2;

/** Turns the keyboard, the mouse and a gamepad into `Controls`. */
export class Input {
  /** Degrees to the right and down, since whoever turns the camera last cleared it. */
  readonly look = new Vector2();
  private readonly controls = new Controls();
  private readonly held = new Set<string>();
  private readonly stick = new Vector2();
  private pressed: Controls["pressed"];
  private hasTappedBlock = false;

  constructor(
    canvas: HTMLElement,
    private readonly on: Record<"menu" | "download", () => void>,
  ) {
    addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey) this.set(event.code, true);
    });
    addEventListener("keyup", (event) => { this.set(event.code, false); });
    canvas.addEventListener("mousedown", (event) => { this.set(`Mouse${event.button}`, true); });
    addEventListener("mouseup", (event) => { this.set(`Mouse${event.button}`, false); });
    canvas.addEventListener("contextmenu", (event) => { event.preventDefault(); });
    addEventListener("mousemove", ({ movementX, movementY }) => {
      // Taking the mouse can report its whole way to the window as one move.
      if (Math.hypot(movementX, movementY) > 300) return;
      if (document.pointerLockElement) this.look.set(this.look.x + movementX * 0.14, this.look.y + movementY * 0.14);
    });
    addEventListener("blur", () => { this.held.clear(); });
  }

  /** Once for each picture. */
  poll(seconds: number): void {
    // A page that is not served securely has no gamepads.
    const pad = "getGamepads" in navigator ? navigator.getGamepads().find((one) => one?.connected) : undefined;
    for (let i = 0; i <= 15; ++i) this.set(`Pad${i}`, pad?.buttons[i]?.pressed ?? false);
    const axis = (index: number, less: string, more: string) => {
      const tilt = pad?.axes[index] ?? 0;
      return Number(this.held.has(more)) - Number(this.held.has(less)) + (Math.abs(tilt) > DEAD_ZONE ? tilt : 0);
    };
    this.stick.set(axis(0, "KeyA", "KeyD"), axis(1, "KeyW", "KeyS")).clampLength(0, 1);
    this.look.x += axis(2, "ArrowLeft", "ArrowRight") * 170 * seconds;
    this.look.y += axis(3, "ArrowUp", "ArrowDown") * 100 * seconds;
  }

  /** Once for each step, with the camera's yaw. No press is lost or counted twice, whatever the frame rate. */
  take(yaw: number): Controls {
    const { controls, stick } = this;
    controls.move.set(-stick.x * cos(yaw) - stick.y * sin(yaw), stick.x * sin(yaw) - stick.y * cos(yaw));
    controls.pressed = this.pressed;
    controls.block = this.hasTappedBlock;
    controls.sprint = false;
    for (const button of this.held) {
      controls.block ||= BINDINGS[button] === "block";
      controls.sprint ||= BINDINGS[button] === "sprint";
    }
    this.forget();
    return controls;
  }

  forget(): void {
    this.pressed = undefined;
    this.hasTappedBlock = false;
  }

  private set(button: string, isDown: boolean): void {
    if (!isDown) this.held.delete(button);
    if (!isDown || this.held.has(button)) return;
    this.held.add(button);
    const deed = BINDINGS[button];
    if (deed === "menu" || deed === "download") this.on[deed]();
    else if (deed === "block") this.hasTappedBlock = true;
    else if (deed !== undefined && deed !== "sprint") this.pressed = deed;
  }
}
