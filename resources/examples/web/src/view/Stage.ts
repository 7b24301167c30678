import {
  BackSide, Color, DirectionalLight, Fog, HemisphereLight, Mesh, NeutralToneMapping, PerspectiveCamera, Scene,
  ShaderMaterial, SphereGeometry, Vector3, WebGLRenderer,
} from "three";

const HAZE = new Color(0xf2cfa6);
const TO_SUN = new Vector3(-0.62, 0.6, -0.42).normalize();
/** Metres round the hero that have shadows, and the texels across them. */
const SHADOW = { reach: 30, texels: 2048 };

/** The renderer, the light and the sky. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(55, 1, 0.1, 500);
  private readonly renderer: WebGLRenderer;
  private readonly sun = new DirectionalLight(0xffe8c4, 2.9);
  private readonly sky = makeSky();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly isPlain: boolean,
  ) {
    const context = canvas.getContext("webgl2", { antialias: !isPlain, alpha: false });
    if (!context) throw new Error("This game needs WebGL 2, which this browser lacks or has turned off.");
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.toneMappingExposure = 1.3;
    this.renderer.shadowMap.enabled = !isPlain;

    const { sun } = this;
    const { reach, texels } = SHADOW;
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(texels);
    Object.assign(sun.shadow, { normalBias: 0.05, bias: -0.0003, radius: 2 });
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 160 });
    this.scene.add(sun, sun.target, this.sky, new HemisphereLight(0xb9cdf2, 0xa89078, 1.9));
    this.scene.fog = new Fog(HAZE, 30, 220);
    this.resize();
  }

  resize(): void {
    this.renderer.setPixelRatio(this.isPlain ? 0.5 : Math.min(devicePixelRatio, 1.5));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }

  render(focus: Vector3): void {
    // The shadows move by whole texels, or their edges would crawl.
    const texel = (SHADOW.reach * 2) / SHADOW.texels;
    const { position } = this.sun.target;
    const { quaternion } = this.sun.shadow.camera;
    position.copy(focus).applyQuaternion(quaternion.conjugate()).divideScalar(texel).round().multiplyScalar(texel);
    position.applyQuaternion(quaternion.conjugate());
    this.sun.position.copy(position).addScaledVector(TO_SUN, 80);
    this.sky.position.copy(this.camera.position);
    this.renderer.render(this.scene, this.camera);
  }
}

function makeSky(): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: { haze: { value: HAZE }, zenith: { value: new Color(0x4f86cf) }, sun: { value: TO_SUN } },
    vertexShader: `
      varying vec3 way;
      void main() { way = position; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: `
      uniform vec3 haze, zenith, sun;
      varying vec3 way;
      void main() {
        vec3 to = normalize(way);
        vec3 colour = mix(haze, zenith, pow(smoothstep(0.0, 0.6, to.y), 0.55));
        float turn = atan(to.x, to.z);
        for (float range = 3.0; range > 0.0; --range) {
          float peak = 0.06 * range - 0.11 + 0.03 * abs(sin(turn * (7.0 - range) + range)) + 0.012 * sin(turn * 17.0 + range * 2.0);
          vec3 rock = mix(haze, zenith * 0.7, (0.8 - 0.15 * range) * smoothstep(peak - 0.2, peak + 0.02, to.y));
          colour = mix(rock, colour, smoothstep(peak, peak + 0.002, to.y));
        }
        gl_FragColor = vec4(colour + vec3(1.0, 0.8, 0.5) * pow(max(dot(to, sun), 0.0), 200.0), 1.0);
        #include <colorspace_fragment>
      }`,
  });
  const sky = new Mesh(new SphereGeometry(450, 16, 8), material);
  sky.renderOrder = 1; // After what hides it.
  return sky;
}
