// Plays the games of games.json on play.html, at phone size and by touch, and compares each turn
// with what the library did. `cargo test -- --ignored browser_fixtures` writes both files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {{ legal: string[], pieces: string[], move: string }} Turn */
/** @typedef {{ puzzle: number, turns: Turn[], isOver: boolean, isWon: boolean, slip: number | null }} Game */

const folder = process.argv[2];
/** @type {Game[]} */
const games = JSON.parse(readFileSync(`${folder}/games.json`, "utf8"));
const address = pathToFileURL(`${folder}/play.html`).href;
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--disable-background-networking"] });
const context = await browser.newContext({ viewport: { width: 320, height: 640 }, hasTouch: true, reducedMotion: "reduce" });
const page = await context.newPage();
page.on("pageerror", (error) => assert.fail(error));
page.on("request", (request) => assert.match(request.url(), /^(file|data):/));
await page.clock.install();

const status = () => page.getByRole("status").innerText();
/** @param {string} selector */
const names = (selector) => page.locator(selector).evaluateAll((all) => all.map((one) => one.getAttribute("aria-label") ?? one.textContent ?? ""));
/** @param {number} number */
async function open(number) {
  await page.goto(`${address}#${number}`);
  await page.reload();
  await page.getByRole("status").waitFor();
}

for (const { puzzle, turns, isOver, isWon, slip } of games) {
  await open(puzzle);
  for (const { legal, pieces, move } of turns) {
    const offered = (await names("#stage button:enabled")).map((name) => name.split(",")[0]);
    assert.deepEqual([new Set(offered), await names("#stage [role=img]")], [new Set(legal), pieces], `puzzle ${puzzle}`);
    await page.getByRole("button", { name: new RegExp(`^${move}\\b`), disabled: false }).first().tap();
    await page.clock.runFor(1000);
  }
  assert.equal((await status()).startsWith("Solved"), isWon);
  assert.equal((await status()).startsWith("Your move"), !isOver);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 320));
  if (isOver && slip !== null) {
    assert.match(await status(), new RegExp(`lost at your \\w+ ${slip + 1}, ${turns[slip].move}\\.`));
    await page.getByRole("button", { name: "Go back there" }).tap();
    assert.deepEqual(await names("#stage [role=img]"), turns[slip].pieces);
  }
}

// The first puzzle is a maze whose way runs along its top row and down. It is traced, and stays solved.
await open(1);
const box = await page.locator(".board").boundingBox();
assert.ok(box);
const touch = await context.newCDPSession(page);
for (const [type, x, y] of /** @type {const} */ ([["touchStart", 0.1, 0.1], ["touchMove", 0.9, 0.1], ["touchMove", 0.9, 0.9]])) {
  await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: box.x + x * box.width, y: box.y + y * box.height }] });
}
await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
await page.getByText("Solved in 4 steps").waitFor();
await page.getByRole("button", { name: "Lesson" }).tap();
assert.match(await status(), /<\/script><i>/);
await page.goto(address);
await page.reload();
assert.match(await page.getByRole("link", { name: /^1\. / }).innerText(), /<img src=x>[^]*Solved/);

// With no storage, the keys still win it.
await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => assert.fail("denied") }));
await open(1);
for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
assert.match(await status(), /^Solved/);

await browser.close();
console.log(`The page agrees with the library in ${games.length} games.`);
