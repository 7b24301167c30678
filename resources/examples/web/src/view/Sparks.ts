import type { Projectile, Vec3 } from "@garrison/ai";
import { Color, InstancedMesh, MeshBasicMaterial, Object3D, OctahedronGeometry, Vector3 } from "three";
import { cos, sin, STEP } from "../game/maths";

const [MOST_SPARKS, MOST_SHOTS] = [400, 100];
const SHOT = new Color(0xffd27a);
const stamp = new Object3D();
const [spot, way] = [new Vector3(), new Vector3()];

/** Sparks, the streaks of blades, and projectiles, in one draw call. */
export class Sparks extends InstancedMesh {
  private readonly sparks = Array.from({ length: MOST_SPARKS }, () => ({
    position: new Vector3(), velocity: new Vector3(), colour: new Color(), life: 0, size: 0, weight: 0,
  }));
  private next = 0;

  constructor() {
    super(new OctahedronGeometry(1), new MeshBasicMaterial({ toneMapped: false }), MOST_SPARKS + MOST_SHOTS);
    this.frustumCulled = false;
    this.setColorAt(0, SHOT);
  }

  /** A `weight` below 0 rises. */
  burst(at: Vec3, colour: number, count: number, speed = 5, weight = 12): void {
    for (let i = 0; i < count; ++i) {
      way.randomDirection().multiplyScalar(speed * (0.4 + Math.random())).y += speed * 0.3;
      this.emit(at, way, colour, 0.25 + Math.random() * 0.35, 0.04, weight);
    }
  }

  /** Streaks along an arc about `yaw`, which runs the other way if it is below 0. */
  slash(at: Vec3, yaw: number, arc: number, radius: number, colour: number): void {
    const count = Math.ceil(Math.abs(arc) / 7);
    for (let i = 0; i <= count; ++i) {
      const along = i / count;
      const angle = yaw + (along - 0.5) * arc;
      spot.set(sin(angle), 0.12 - along * 0.24, cos(angle)).multiplyScalar(radius).add(at);
      way.set(cos(angle), -0.1, -sin(angle)).multiplyScalar(Math.sign(arc) * 4.5);
      this.emit(spot, way, colour, 0.08 + along * 0.12, 0.09, 0);
    }
  }

  /** After each step. */
  trail(shots: readonly Readonly<Projectile>[]): void {
    for (const { position } of shots) this.emit(position, way.randomDirection(), 0xff7a2e, 0.3, 0.09, -1);
  }

  draw(shots: readonly Readonly<Projectile>[], between: number, seconds: number): void {
    this.count = 0;
    for (const spark of this.sparks) {
      if ((spark.life -= seconds) <= 0) continue;
      spark.velocity.y -= spark.weight * seconds;
      spark.position.addScaledVector(spark.velocity, seconds);
      this.put(spark.position, spark.velocity, spark.size * Math.min(spark.life * 5, 1), spark.colour);
    }
    for (const { position, velocity } of shots)
      this.put(spot.copy(position).addScaledVector(velocity, (between - 1) * STEP), velocity, 0.15, SHOT);
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  private emit(at: Vec3, velocity: Vec3, colour: number, life: number, size: number, weight: number): void {
    const spark = this.sparks[this.next++ % MOST_SPARKS];
    if (!spark) return;
    Object.assign(spark, { life, size, weight }).position.copy(at);
    spark.velocity.copy(velocity);
    spark.colour.set(colour);
  }

  /** Drawn out along its way. */
  private put(at: Vec3, velocity: Vec3, size: number, colour: Color): void {
    if (this.count === MOST_SPARKS + MOST_SHOTS) return;
    stamp.position.copy(at);
    stamp.lookAt(way.copy(velocity).add(at));
    stamp.scale.set(size, size, size * (1 + Math.min(way.copy(velocity).length(), 5)));
    stamp.updateMatrix();
    this.setMatrixAt(this.count, stamp.matrix);
    this.setColorAt(this.count++, colour);
  }
}
