// A user's program. It is compiled and run against the installed package, outside the checkout.
import { Game, type Character } from "@garrison/ai";

const game = await Game.load(new URL("layout.garrison-runtime", import.meta.url));
const hero = game.find("hero");
let blows = 0;
for (let frames = game.playScenario("arena"); frames > 0; --frames) {
  game.step();
  blows += game.events().filter(({ kind, other }) => kind === "damaged" && other === hero).length;
}
const living: readonly Readonly<Character>[] = game.characters();
console.log(JSON.stringify({ version: game.version, hash: game.hash, blows, living: living.length }));
