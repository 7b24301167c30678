// The numbers of the hero's moves: those of the layout's player where it has a kit, and else the game's own.
import type { Ability, Game, Id } from "@garrison/ai";

/** Times are in seconds, from the start of the move. */
export interface Swing {
  hitsAt: number;
  lasts: number;
  damage: number;
  /** Metres from the hero's middle to the foe's skin. */
  reach: number;
  arc: number;
}

export interface Moves {
  combo: [Swing, ...Swing[]];
  dodge: { lasts: number; safeFrom: number; safeUntil: number; distance: number; againAfter: number };
  sprintSpeed: number;
  /** The rest of its abilities, which the core times and aims. */
  specials: string[];
}

const swingOf = (hitsAt: number, lasts: number, damage: number): Swing => ({ hitsAt, lasts, damage, reach: 2, arc: 150 });

export function movesOf(game: Game, player: Id): Moves {
  const abilities = game.abilities(player), kit = game.kit(player);
  const chain: Ability[] = [];
  let link = abilities.find(({ kind, opens }) => kind === "melee" && opens);
  for (; link && !chain.includes(link); link = abilities.find(({ name }) => name === link?.next)) chain.push(link);
  const [first, ...rest] = chain.map(({ windUp, recovery, amount, range, arc }) =>
    ({ hitsAt: Math.max(windUp, 0.02), lasts: windUp + Math.max(recovery, 0.05), damage: amount, reach: range, arc }));
  return {
    combo: first ? [first, ...rest] : [swingOf(0.16, 0.4, 25), swingOf(0.16, 0.4, 25), swingOf(0.28, 0.7, 40)],
    dodge: kit?.dodgeTime
      ? { lasts: kit.dodgeTime, safeFrom: kit.dodgeSafeFrom, safeUntil: kit.dodgeSafeFrom + kit.dodgeSafeTime,
        distance: kit.dodgeDistance, againAfter: kit.dodgeCooldown }
      : { lasts: 0.5, safeFrom: 0, safeUntil: 0.35, distance: 3.3, againAfter: 0 },
    sprintSpeed: kit?.sprintSpeed ?? 0,
    specials: abilities.filter((ability) => ability.opens && !chain.includes(ability)).map(({ name }) => name).slice(0, 3),
  };
}
