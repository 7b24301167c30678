import type { Action, Character } from "@garrison/ai";
import { Color, Group, MathUtils, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from "three";
import { cos, flatDistance, sin, yawTo } from "../game/maths";
import type { Play } from "../game/Play";
import { isWindingUp } from "../game/Puppets";

const SQUARE = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
const DOWN = new Vector3(0, -1, 0);
const [AIMING, LOCKED] = [new Color(0xffa726), new Color(0xff2e1f)];
const LANE = -1;

/** A fan, or with an `arc` of LANE a strip, that fills as the blow comes. */
class Mark extends Mesh<PlaneGeometry, ShaderMaterial> {
  readonly look = { arc: { value: 0 }, fill: { value: 0 }, colour: { value: AIMING }, size: { value: this.scale } };

  constructor() {
    super(SQUARE);
    this.material = new ShaderMaterial({
      transparent: true,
      depthWrite: false,
      uniforms: this.look,
      vertexShader: `
        varying vec2 at;
        void main() { at = position.xz; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
      fragmentShader: `
        uniform float arc, fill;
        uniform vec3 colour, size;
        varying vec2 at;
        void main() {
          float along = arc < 0.0 ? at.y * 0.5 + 0.5 : length(at);
          float side = arc > 6.28 ? 9.0 : min(arc * 0.5 - abs(atan(at.x, at.y)), 1.0) * along * size.x;
          vec2 margin = (1.0 - abs(at)) * size.xz;
          float inside = arc < 0.0 ? min(margin.x, margin.y) : min((1.0 - along) * size.x, side);
          float rim = 1.0 - smoothstep(0.04, 0.07, inside), filled = step(along, fill) * (0.2 + 0.25 * along / max(fill, 0.01));
          gl_FragColor = vec4(colour, smoothstep(0.0, 0.015, inside) * max(0.85 * rim, 0.12 + filled));
          #include <colorspace_fragment>
        }`,
    });
  }
}

/** Shows on the ground where each hostile's blow will fall: amber while it follows, and red once it no longer does. */
export class Telegraphs extends Group {
  private readonly marks: Mark[] = [];

  draw(play: Play): void {
    let used = 0;
    for (const action of play.actions) {
      const enemy = play.character(action.who);
      const isBlow = action.kind === "melee" || action.kind === "ranged" || action.kind === "area";
      if (!enemy || !isBlow || !isWindingUp(action) || !play.isHostile(enemy)) continue;
      const mark = (this.marks[used++] ??= new Mark());
      if (!mark.parent) this.add(mark);
      mark.look.fill.value = play.puppets.progressOf(action);
      mark.look.colour.value = action.phase === "locked" ? LOCKED : AIMING;
      place(mark, action, enemy, play);
    }
    this.marks.forEach((mark, i) => (mark.visible = i < used));
  }
}

function place(mark: Mark, action: Readonly<Action>, enemy: Readonly<Character>, { collision }: Play): void {
  const { position, look } = mark;
  const lunge = Math.max(action.lungeLeft, 0);
  const yaw = action.isShot ? yawTo(enemy.position, action.aim) : enemy.yaw;
  const advance = (metres: number) => position.set(position.x + sin(yaw) * metres, position.y, position.z + cos(yaw) * metres);
  position.copy(enemy.position);
  mark.rotation.y = MathUtils.degToRad(yaw);

  if (action.kind === "area") {
    if (action.isShot) position.copy(action.aim).y -= Math.min(collision.cast(action.aim, DOWN, 3), 3);
    look.arc.value = MathUtils.degToRad(action.isShot ? 360 : action.arc);
    mark.scale.setScalar(action.radius);
  } else if (action.isShot || lunge > 3) {
    const length = action.isShot ? flatDistance(enemy.position, action.aim) + 1 : lunge + action.range;
    look.arc.value = LANE;
    mark.scale.set(action.isShot ? 0.15 : enemy.radius + 0.4, 1, length / 2);
    advance(length / 2);
  } else {
    look.arc.value = MathUtils.degToRad(action.arc);
    mark.scale.setScalar(action.range + lunge);
  }
  position.y += 0.06;
}
