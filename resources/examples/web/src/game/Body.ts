import type { Character } from "@garrison/ai";
import { Vector3 } from "three";
import type { Collision } from "./Collision";
import { flatDistance, STEP } from "./maths";

const GRAVITY = 24; // m/s²
/** Metres. The capsule floats this high, so that it walks up stairs and over rubble. */
const STEP_HEIGHT = 0.45;
const DOWN = new Vector3(0, -1, 0);
/** Where it feels for the ground, in radii. More than one, or it would fall down a crack. */
const TOES = [[0, 0], [0.6, 0], [-0.6, 0], [0, 0.6], [0, -0.6]] as const;
const probe = new Vector3();

/** A capsule that walks, falls and jumps. */
export class Body {
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  isGrounded = true;

  constructor(
    private readonly collision: Collision,
    readonly radius: number,
    readonly height: number,
  ) {}

  /** Leaves the ground fast enough to land on a ledge of that height. */
  jump(ledge: number): void {
    this.velocity.y = Math.sqrt(2 * GRAVITY * Math.max(ledge - STEP_HEIGHT + 0.15, 0.6));
    this.isGrounded = false;
  }

  /** Never gives more than a nudge, so that no crowd can press it through a wall. */
  avoid(other: Readonly<Character>): void {
    const { position } = this;
    const distance = flatDistance(position, other.position);
    const depth = this.radius + other.radius - distance;
    const above = position.y - other.position.y;
    if (depth <= 0 || distance === 0 || above > other.height || -above > this.height) return;
    const push = Math.min(depth / STEP, 8) / distance;
    this.velocity.x += (position.x - other.position.x) * push;
    this.velocity.z += (position.z - other.position.z) * push;
  }

  move(): void {
    const { position, velocity } = this;
    velocity.y = Math.max(velocity.y - GRAVITY * STEP, -40);
    // No stride is long enough to pass through a wall.
    const strides = Math.min(Math.ceil((velocity.length() * STEP * 2) / Math.min(this.radius, STEP_HEIGHT)), 64);
    for (let i = 0; i < strides; ++i) {
      const { y } = position.addScaledVector(velocity, STEP / strides);
      this.collision.pushOut(position, this.radius, STEP_HEIGHT, this.height);
      if (position.y < y) velocity.y = Math.min(velocity.y, 0);
      this.findGround();
    }
  }

  private findGround(): void {
    const { position, radius } = this;
    const reach = STEP_HEIGHT + (this.isGrounded ? STEP_HEIGHT : 0);
    let drop = Infinity;
    for (const [x, z] of TOES) {
      if (this.velocity.y > 0 || drop <= STEP_HEIGHT + 0.05) break;
      probe.set(position.x + x * radius, position.y + STEP_HEIGHT, position.z + z * radius);
      drop = Math.min(drop, this.collision.cast(probe, DOWN, reach));
    }
    this.isGrounded = drop !== Infinity;
    if (!this.isGrounded) return;
    position.y += STEP_HEIGHT - drop;
    this.velocity.y = 0;
  }
}
