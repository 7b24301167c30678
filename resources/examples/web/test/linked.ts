// Plays the game at the address given, for the editor's BrowserTest. It prints each frame's revision, number and hash,
// and "edit now" when it is ready to be sent another layout.
import { hold, launch, waitForState } from "./browser";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
page.setDefaultTimeout(120_000);
await page.exposeFunction("report", console.log);
await page.goto(`${process.argv[2] ?? ""}&quality=low`);
await page.waitForSelector("body[data-link=open]", { state: "attached" });
await page.evaluate(`{
  const step = garrison.step.bind(garrison);
  garrison.step = () => { step(); report([garrison.revision, garrison.frame, garrison.hash].join(" ")); };
}`);
await page.keyboard.press("Enter");
await waitForState(page, "playing");

async function fight(): Promise<void> {
  for (const key of ["KeyW", "KeyJ", "KeyK", "Space", "KeyA", "KeyJ"]) await hold(page, key, 50);
}
await fight();
console.log("edit now");
await page.waitForFunction(() => window.garrison.revision === 1);
await fight();
await page.keyboard.press("Escape");
await waitForState(page, "paused");
console.log("done");
await new Promise((resolve) => process.stdin.on("close", resolve).resume());
await browser.close();
