import { MathUtils, Vector3, type PerspectiveCamera, type Vector2 } from "three";
import type { Collision } from "../game/Collision";
import { cos, sin } from "../game/maths";

const DISTANCE = 6.5;
const back = new Vector3();

/** Orbits the hero, and comes closer rather than go through a wall. */
export class Camera {
  yaw = 0;
  /** From 0 to 1. It dies away. */
  shake = 0;
  private pitch = 20;
  private distance = DISTANCE;
  private readonly focus = new Vector3(Infinity, 0, 0);
  private readonly isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;

  constructor(private readonly lens: PerspectiveCamera) {}

  /** Uses `look` up. */
  turn(look: Vector2): void {
    this.yaw -= look.x;
    this.pitch = MathUtils.clamp(this.pitch + look.y, -25, 70);
    look.set(0, 0);
  }

  follow(head: Vector3, collision: Collision, seconds: number): void {
    const { focus, lens, yaw, pitch } = this;
    if (focus.distanceTo(head) > 5) focus.copy(head);
    focus.set(head.x, MathUtils.damp(focus.y, head.y, 9, seconds), head.z);

    back.set(-sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch));
    const room = MathUtils.clamp(collision.cast(focus, back, DISTANCE + 0.4) - 0.4, 0.1, DISTANCE);
    this.distance = Math.min(room, MathUtils.damp(this.distance, room, 4, seconds));
    lens.position.copy(focus).addScaledVector(back, this.distance);
    lens.lookAt(focus);

    this.shake = Math.max(this.shake - seconds * 3, 0);
    const [now, size] = [performance.now(), this.isCalm ? 0 : this.shake ** 2 * 0.03];
    lens.rotateX(Math.sin(now * 0.07) * size).rotateY(Math.sin(now * 0.053) * size);
    lens.updateMatrixWorld();
  }
}
