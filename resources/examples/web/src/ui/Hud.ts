import type { Character } from "@garrison/ai";
import type { Play } from "../game/Play";
import { element, setFill, setText, toWords } from "./dom";

const CUES = { parried: "Parried", dodged: "Dodged", ambush: "Ambush", blocked: "", swing: "" };

export const isBoss = (play: Play, character: Readonly<Character>) => play.typeOf(character)?.tags.includes("boss");

/** Shows a line for a moment: a `banner` across the screen, or a small `note`. */
export function announce(where: "banner" | "note", text: string): void {
  const line = element(where);
  setText(line, text);
  line.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.08, 0.7, 1] }, where === "banner" ? 2800 : 1400);
}

/** The hero's health, the boss's, and news. */
export class Hud {
  private checkpoint: number | undefined;
  private boss = 0;

  /** After each step, and for each new `Play`. */
  track(play: Play): void {
    const { hero, game } = play;
    const self = play.entity(hero.id);
    const health = hero.stance === "dead" ? 0 : (self?.health ?? 0);
    setText(element("name"), toWords(self?.name ?? ""));
    setText(element("points"), String(Math.ceil(health)));
    setFill(element("health"), health && health / (self?.maxHealth ?? 1));
    const climb = play.ladder && hero.stance === "free" ? "F  Climb" : "";
    setText(element("prompt"), play.atHand ? `E  ${toWords(game.name(play.atHand))}` : climb);

    if (game.frame % 10 === 0) this.showSpecials(play);

    if (play.events.length > 0 || play.cues.length > 0) this.showNews(play);
    if (self?.checkpoint && self.checkpoint !== (this.checkpoint ?? self.checkpoint)) announce("banner", "Checkpoint");
    this.checkpoint = self?.checkpoint;

    const boss = play.characters.find((one) => one.target !== 0 && isBoss(play, one));
    this.boss = boss?.id ?? this.boss;
    element("boss").hidden = !boss;
    if (!boss) return;
    setText(element("boss-name"), toWords(game.name(boss.id)));
    setFill(element("boss-health"), boss.health / boss.maxHealth);
  }

  private showSpecials({ game, hero }: Play): void {
    const abilities = game.abilities(hero.id);
    setText(element("specials"), hero.moves.specials.map((special, i) => {
      const wait = Math.ceil(abilities.find(({ name }) => name === special)?.cooldownLeft ?? 0);
      return `${i + 1} ${toWords(special)}${wait > 0 ? ` (${wait} s)` : ""}`;
    }).join("  ·  "));
  }

  private showNews({ cues, events, hero }: Play): void {
    for (const { kind } of cues) if (CUES[kind]) announce("note", CUES[kind]);
    for (const { kind, who, wave } of events) {
      if (kind === "wave_started") announce("banner", `Wave ${wave}`);
      if (kind === "refused") announce("note", "It needs something first");
      if (kind === "door_opened") announce("note", "A door opens");
      if (kind === "died" && who === hero.id) announce("banner", "You have fallen");
      if (kind === "died" && who === this.boss) announce("banner", "Victory");
      if (kind === "damaged" && who === hero.id) element("wound").animate({ opacity: [1, 0] }, 450);
    }
  }
}
