import type { Action, Character, Entity, Game, GameEvent, Id, Pose, Vec3 } from "@garrison/ai";
import { Vector3 } from "three";
import { Collision } from "./Collision";
import { pickFoe, swing, takeBlow, type Cue } from "./combat";
import { Hero, type Controls } from "./Hero";
import { movesOf } from "./kit";
import { layoutOf, type BodyType, type Layout } from "./layout";
import { yawOf } from "./maths";
import { Puppets } from "./Puppets";

const RESPAWN_AFTER = 2.5; // seconds

/** The game's rules, one step at a time. It draws nothing, so it runs under Node too. A reload needs a new one. */
export class Play {
  readonly revision: number;
  readonly layout: Layout;
  readonly collision: Collision;
  readonly hero: Hero;
  readonly puppets: Puppets;

  // What the last step left.
  characters: readonly Readonly<Character>[] = [];
  actions: readonly Readonly<Action>[] = [];
  entities: readonly Readonly<Entity>[] = [];
  events: readonly Readonly<GameEvent>[] = [];
  readonly cues: Cue[] = [];
  /** The switch that the hero could use, or 0. */
  atHand: Id = 0;

  private readonly pose: [Required<Pose>];
  private readonly ladders: { id: Id; from: Vector3; to: Vector3 }[] = [];
  private faction = "";

  constructor(readonly game: Game) {
    this.revision = game.revision;
    this.layout = layoutOf(game);
    this.collision = new Collision(game.triangles());
    this.look();

    const player = this.layout.entities.filter((entity) => entity.kind === "player")
      .find(({ name }) => this.entity(game.find(name))?.enabled);
    if (!player) throw new Error("This layout has no player. Place one, and export it again.");
    this.hero = new Hero(game.find(player.name), this.collision, player, movesOf(game, game.find(player.name)));
    this.hero.isCrouching = this.character(this.hero.id)?.has("crouching") ?? false;
    this.pose = [{ who: this.hero.id, position: this.hero.position, yaw: 0, pitch: 0 }];
    this.followCore();

    for (const link of this.layout.entities) {
      if (link.kind !== "nav_link") continue;
      if (link.filter.length > 0 && !link.filter.some((tag) => tag === "player" || player.tags.includes(tag))) continue;
      const [id, from, to] = [game.find(link.name), new Vector3(...link.position), new Vector3(...link.to)];
      this.ladders.push({ id, from, to }, ...(link.two_way ? [{ id, from: to, to: from }] : []));
    }

    game.control(0, { outcome: "game" });
    this.puppets = new Puppets(this);
  }

  step(controls: Controls): void {
    this.cues.length = 0;
    this.moveHero(controls);
    this.puppets.update();
    this.game.step();
    this.look();
    this.events = this.game.events();
    this.followCore();
    this.atHand = this.hero.stance === "dead" ? 0 : this.game.switchAtHand(this.hero.id);
    for (const event of this.events) {
      if (event.kind === "struck") takeBlow(this, event);
      else if (event.kind === "evaded") this.cues.push({ kind: "dodged", who: event.who });
      else if (event.kind === "damaged") this.puppets.hurt(event.who);
    }
  }

  character(id: Id): Readonly<Character> | undefined {
    return this.characters.find((character) => character.id === id);
  }

  entity(id: Id): Readonly<Entity> | undefined {
    return this.entities.find((entity) => entity.id === id);
  }

  typeOf({ id, type }: Readonly<Character>): BodyType | undefined {
    return id === this.hero.id ? this.hero.type : this.layout.enemy_types?.[type];
  }

  isHostile({ faction }: Readonly<Character>): boolean {
    const isAllied = (pair: string[]) => pair.includes(faction) && pair.includes(this.faction);
    return faction !== this.faction && !this.layout.settings.allies.some(isAllied);
  }

  /** The far end of the nav link that the hero stands at. */
  get ladder(): Vec3 | undefined {
    const { position } = this.hero;
    return this.ladders.find(({ id, from }) => from.distanceTo(position) < 1.5 && this.entity(id)?.enabled)?.to;
  }

  private moveHero(controls: Controls): void {
    const { game, hero } = this;
    const { move } = controls;
    hero.update(controls, pickFoe(this, move.lengthSq() > 0 ? yawOf(move.x, move.y) : hero.yaw)?.position, this.ladder);
    if (hero.stance === "dead") {
      if (hero.time >= RESPAWN_AFTER) game.respawn(hero.id);
      return;
    }
    for (const other of this.characters) if (other.id !== hero.id && !hero.isSafe) hero.avoid(other);
    hero.move();

    this.pose[0].yaw = hero.yaw;
    game.setPoses(this.pose);
    if (hero.isCrouching !== this.character(hero.id)?.has("crouching")) game.crouch(hero.id, hero.isCrouching);
    this.useKit(controls);
    if (controls.pressed === "use" && this.atHand) game.use(hero.id, this.atHand);
    if (hero.isStriking) swing(this);
    if (hero.position.y < this.collision.bounds.min.y - 5) game.kill(hero.id);
  }

  /** The core hears of a dodge and a sprint, so that it can say why a blow missed. A special is all its own. */
  private useKit({ pressed }: Controls): void {
    const { game, hero } = this, seen = this.character(hero.id);
    if (hero.isSprinting !== seen?.has("sprinting")) game.sprint(hero.id, hero.isSprinting);
    if (hero.stance === "dodge" && hero.time === 0) game.dodge(hero.id, hero.yaw);
    if (hero.stance === "special" && !this.actions.some(({ who }) => who === hero.id)) hero.enter("free");
    const special = typeof pressed === "number" && hero.stance === "free" && hero.moves.specials[pressed];
    if (special && game.useAbility(hero.id, special, 0, hero.yaw)) hero.enter("special");
  }

  private look(): void {
    this.characters = this.game.characters();
    this.actions = this.game.actions();
    this.entities = this.collision.entities = this.game.entities();
  }

  /** The core has the last word on whether the hero lives, and on where a respawn or a load has put it. */
  private followCore(): void {
    const { hero } = this;
    const seen = this.character(hero.id);
    if (!seen) {
      if (hero.stance !== "dead") hero.enter("dead");
      return;
    }
    if (hero.stance === "dead" || this.faction === "" || hero.position.distanceTo(seen.position) > 0.1) {
      hero.position.copy(seen.position);
      hero.velocity.set(0, 0, 0);
      hero.yaw = seen.yaw;
      hero.moves = movesOf(this.game, hero.id);
      hero.enter("free");
    }
    if (seen.has("staggered")) hero.enter("hurt");
    this.faction = seen.faction;
  }
}
