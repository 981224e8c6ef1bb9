// Plays the games of games.json on play.html, and compares each turn with what the library did. Then
// it tries the layout, the gestures, the lessons and the keys.
// `cargo test -- --ignored browser_fixtures` writes those, and the bundled levels.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { gestureFaults } from "./gestures.js";
import { layoutFaults } from "./layout.js";

/** @typedef {{ legal: string[], pieces: string[], move: string }} Turn */
/** @typedef {{ puzzle: number, turns: Turn[], isOver: boolean, isWon: boolean, slip: number | null }} Game */

const folder = process.argv[2];
/** @type {Game[]} */
const games = JSON.parse(readFileSync(`${folder}/games.json`, "utf8"));
const address = pathToFileURL(`${folder}/play.html`).href;
const [MAZE, ASKED, SERPENT, RINK] = [1, 2, 3, 4];

const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--disable-background-networking"] });
const context = await browser.newContext({ viewport: { width: 320, height: 640 }, hasTouch: true });
const page = await context.newPage();
page.on("pageerror", (error) => assert.fail(error));
page.on("request", (request) => assert.match(request.url(), /^(file|data):/));
const devtools = await context.newCDPSession(page);

let tapped = { x: 0, y: 0 };
const status = () => page.getByRole("status").innerText();
/** @param {string} selector */
const names = (selector) => page.locator(selector).evaluateAll((all) => all.map((one) => one.getAttribute("aria-label") ?? one.textContent ?? "").filter(Boolean));
const pieces = () => names("#stage [role=img]:not([aria-label^=Crate])");
/** @param {string | RegExp} name */
async function tap(name) {
  const button = page.getByRole("button", { name, exact: true, disabled: false }).first();
  const { x, y, width, height } = (await button.boundingBox()) ?? assert.fail(`no ${name}`);
  const place = { x: x + width / 2, y: y + height / 2 };
  // Any sooner in the same place, it would be half of a double tap.
  if (Math.hypot(place.x - tapped.x, place.y - tapped.y) < 30) await page.waitForTimeout(420);
  tapped = place;
  await button.tap();
}
/** @param {string[]} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** With no game under way. @param {number} number */
async function open(number) {
  await page.goto(`${address}#${number}`);
  await page.evaluate(() => Object.keys(localStorage).filter((key) => /^pounce:(game|lesson)/.test(key)).forEach((key) => localStorage.removeItem(key)));
  await page.reload();
  await page.getByRole("status").waitFor();
}

/** Each stroke is where the fingers are at one time, in cells. @param {[number, number][][]} strokes @param {number} cols */
async function touch(cols, ...strokes) {
  const box = await page.locator(".board").boundingBox();
  assert.ok(box);
  let fingers = 0;
  for (const stroke of strokes) {
    const touchPoints = stroke.map(([x, y], id) => ({ id, x: box.x + (x * box.width) / cols, y: box.y + (y * box.width) / cols }));
    await devtools.send("Input.dispatchTouchEvent", { type: stroke.length > fingers ? "touchStart" : "touchMove", touchPoints });
    fingers = stroke.length;
  }
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

async function agreesWithTheLibrary() {
  for (const { puzzle, turns, isOver, isWon, slip } of games) {
    await open(puzzle);
    for (const turn of turns) {
      const offered = (await names("#stage button:enabled")).map((name) => name.split(",")[0]);
      assert.deepEqual([new Set(offered), await pieces()], [new Set(turn.legal), turn.pieces], `puzzle ${puzzle}`);
      await tap(new RegExp(`^${turn.move}\\b`));
    }
    assert.equal((await status()).startsWith("Solved"), isWon);
    assert.equal((await status()).startsWith("Your move"), !isOver);
    if (isOver && slip !== null) {
      assert.match(await status(), new RegExp(`lost on turn ${slip + 1}, when you .* ${turns[slip].move}\\.`));
      await tap("Go back there");
      assert.deepEqual(await pieces(), turns[slip].pieces);
    }
  }
}

async function alwaysFits() {
  const sizes = [[320, 454], [375, 553], [390, 664], [568, 270], [780, 304], [600, 500], [768, 1024], [1440, 900]];
  for (const puzzle of new Set(games.map((game) => game.puzzle).filter((number) => number < 14 || number % 4 === 0))) {
    await open(puzzle);
    for (const button of [undefined, "Hint", "Rules", /^(Give up|Lesson)$/]) {
      if (button) await tap(button);
      for (const [width, height] of sizes) {
        await page.setViewportSize({ width, height });
        assert.deepEqual(await page.evaluate(layoutFaults), [], `puzzle ${puzzle} at ${width} × ${height} after ${button}`);
      }
    }
    assert.doesNotMatch(await page.locator("#game").innerText(), /\bpl(y|ies)\b|surprise/i, `puzzle ${puzzle}`);
  }
  await page.setViewportSize({ width: 320, height: 640 });
}

async function playsByFeel() {
  await open(ASKED);
  await touch(5, [[2.5, 2.5]], [[3.5, 2.6]]);
  assert.equal((await pieces())[0], "Mouse on b3");

  // A finger that is a cell off, and cuts two corners; then it backs out.
  await open(SERPENT);
  await touch(31, [[0.5, 0.5]], [[10, 1.3]], [[20, 0.2]], [[28.5, 0.6]], [[30.2, 1.6]], [[28, 2.9]], [[20.5, 2.4]]);
  assert.deepEqual([await pieces(), await status()], [["Mouse on u3"], "Your move\n42 moves so far."]);
  await touch(31, [[20.5, 2.5]], [[25.5, 2.5]]);
  assert.match(await status(), /37 moves/);

  // One finger starts on the mouse, and moves before the second lands.
  const before = await page.locator(".board").boundingBox();
  await touch(31, [[25.5, 2.5]], [[23.5, 2.5]], [[23.5, 2.5], [26, 8]], [[15.5, 2.5], [29, 14]]);
  assert.deepEqual(await pieces(), ["Mouse on z3"]);
  assert.ok(((await page.locator(".board").boundingBox())?.width ?? 0) > 2 * (before?.width ?? Infinity));
}

async function losesNothing() {
  await open(ASKED);
  await tap(/^c3/);
  const played = await pieces();
  await page.reload();
  await page.getByRole("link", { name: "Puzzles" }).tap();
  await page.locator("#shelf").evaluate((shelf) => shelf.scrollTo(0, 300));
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.goBack();
  await page.getByRole("status").waitFor();
  assert.deepEqual(await pieces(), played);
  await tap("Restart");
  await page.reload();
  await tap("Undo");
  assert.deepEqual(await pieces(), played);
  for (const name of ["Hint", /^(Give up|Lesson)$/]) await page.getByRole("button", { name }).last().dblclick();
  await press("U");
  assert.deepEqual(await pieces(), played);
  await page.goForward();
  await page.locator("#shelf").waitFor();
  assert.equal(await page.locator("#shelf").evaluate((shelf) => shelf.scrollTop), 300);
}

async function asksItsQuestions() {
  await open(ASKED);
  await tap(/^(Give up|Lesson)$/);
  assert.equal(await page.locator("#notes").textContent(), "  Indented\nשלום");
  assert.deepEqual(await page.locator(".named").evaluateAll((rings) => rings.map((ring) => ring.getAttribute("data-cell"))), ["e1"]);
  assert.doesNotMatch(await page.locator("#message").innerText(), /c3|b3|Past it/);
  assert.deepEqual(await names("#stage button"), ["a3, stay", "b3", "c3"]);
  await tap(/^a3/);
  assert.match(await status(), /Try again/);
  await tap(/^b3/);
  assert.match(await status(), /a mistake\sToo slow/);
  await press("ArrowRight", "ArrowRight");
  assert.match(await status(), /Back at the fork/);
  await tap(/^c3/);
  assert.ok(await page.getByRole("button", { name: /^Instead: Mouse to b3/ }).isVisible());
  await tap("Next comment");
  assert.match(await status(), /Done\./);
}

async function forgivesASlip() {
  await open(ASKED);
  await page.getByRole("button", { name: /^c3/ }).dblclick();
  assert.match(await status(), /1 move so far/);
  await tap("Restart");
  await touch(5, [[0.5, 2.5]], [[1.5, 2.5]], [[2.5, 2.5]]);
  const played = await pieces();
  assert.equal(played[0], "Mouse on c3");

  const other = await context.newPage();
  await other.goto(`${address}#${ASKED}`);
  await other.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("img", { name: "Mouse on a3" }).waitFor();
  await other.close();
  assert.equal(await page.getByRole("button", { name: "Undo" }).getAttribute("aria-disabled"), "true");

  await tap(/^c3/);
  await page.getByRole("link", { name: "Puzzles" }).tap();
  await page.getByRole("link", { name: /^Continue / }).tap();
  await page.getByRole("status").waitFor();
  assert.deepEqual(await pieces(), played);

  await tap(/^(Give up|Lesson)$/);
  await press("ArrowRight");
  assert.match(await status(), /^Your choice/);
  await tap(/^c3/);
  await page.reload();
  assert.match(await status(), /Past it/);
}

/** Every move at each position of each bundled level's solution, by swipe, by drag and by tap. */
async function takesAGestureAsOneMove() {
  /** @type {import("./gestures.js").Turn[][]} */
  const levels = JSON.parse(readFileSync(`${folder}/levels.json`, "utf8"));
  for (const [index, turns] of levels.entries()) {
    await page.goto(`${pathToFileURL(`${folder}/levels.html`).href}#${index + 1}`);
    await page.locator("#name", { hasText: `${index + 1}. ` }).waitFor();
    assert.deepEqual(await page.evaluate(gestureFaults, turns), [], `level ${index + 1}`);
    assert.match(await status(), new RegExp(`^Solved in ${turns.length} moves?\\s`));
  }
}

async function saysWhenItIsStranded() {
  await open(RINK);
  await press("ArrowRight", "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowRight");
  assert.match(await status(), /^Stranded\s.*lost on turn 3/);
  await tap("Go back there");
  assert.match(await status(), /2 moves so far/);
}

async function staysInItsFrame() {
  const host = await context.newPage();
  await host.setContent("<iframe width=400 height=600></iframe>");
  await host.locator("iframe").evaluate((frame, html) => frame.setAttribute("srcdoc", html), readFileSync(`${folder}/play.html`, "utf8"));
  await host.frameLocator("iframe").getByRole("link", { name: /^2\. / }).click();
  assert.match(await host.frameLocator("iframe").getByRole("status").innerText(), /^Your move/);
  await host.close();
}

async function playsByKeys() {
  await open(ASKED);
  await press("H", "Enter", "h", "Enter", "h", "Enter");
  assert.match(await status(), /^Solved in 3 moves\s.*the best: 3/);
  assert.notEqual(await page.evaluate(() => document.activeElement?.tagName), "BODY");

  await open(MAZE);
  await press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown");
  await tap("Lesson");
  assert.match(await status(), /<\/script><i>/);
  await page.goto(address);
  await page.reload();
  assert.match(await page.getByRole("link", { name: /^1\. / }).innerText(), /<img src=x>[^]*Solved/);

  await open(MAZE);
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => assert.fail("denied") }));
  await page.reload();
  await page.getByRole("status").waitFor();
  await press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown");
  assert.match(await status(), /^Solved/);
}

async function showsPicturesWhereItCannotRun() {
  for (const javaScriptEnabled of [false, true]) {
    const viewer = await (await browser.newContext({ javaScriptEnabled })).newPage();
    await viewer.addInitScript(() => Reflect.deleteProperty(window, "DecompressionStream"));
    await viewer.goto(address);
    assert.ok(await viewer.getByText("These are only pictures").isVisible());
    assert.ok(await viewer.locator("#stills svg").first().isVisible());
  }
}

for (const test of [playsByFeel, losesNothing, asksItsQuestions, forgivesASlip, saysWhenItIsStranded, staysInItsFrame, takesAGestureAsOneMove, alwaysFits, agreesWithTheLibrary, playsByKeys, showsPicturesWhereItCannotRun]) await test();
await browser.close();
console.log(`The page agrees with the library in ${games.length} games.`);
