// Plays the games of games.json in Firefox and in WebKit, and checks the layout after each. The gestures need
// Chromium's touch events, so play.js has those. WebKit needs a display: run this under xvfb-run.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { layoutFaults } from "./layout.js";

/** @typedef {{ puzzle: number, turns: { legal: string[], pieces: string[], move: string }[], isWon: boolean }} Game */
/** @typedef {{ run: (code: string) => Promise<unknown>, resize: (width: number, height: number) => Promise<unknown>, close: () => Promise<unknown> }} Engine */

const folder = process.argv[2];
/** @type {Game[]} */
const games = JSON.parse(readFileSync(`${folder}/games.json`, "utf8"));
const address = pathToFileURL(`${folder}/play.html`).href;

/** Returns what differs from the library. It runs in the page. @param {Game} game */
async function play({ puzzle, turns, isWon }) {
  const all = (/** @type {string} */ selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const name = (/** @type {Element} */ element) => element.getAttribute("aria-label") ?? element.textContent ?? "";
  for (const [hash, screen] of [["", "#list"], [`#${puzzle}`, "#game"]]) {
    location.hash = hash;
    while (all(screen)[0].hidden) await new Promise((done) => setTimeout(done, 10));
  }
  all("#actions button").find((button) => name(button) === "Restart")?.click();
  for (const { legal, pieces, move } of turns) {
    const buttons = new Map(all("#stage button:enabled").map((button) => [name(button).split(",")[0], button]));
    const seen = [[...buttons.keys()].sort(), all("#stage [role=img]:not([aria-label^=Crate])").map(name).filter(Boolean)].join();
    if (seen !== [[...new Set(legal)].sort(), pieces].join()) return [`before ${move}: ${seen}`];
    buttons.get(move)?.click();
  }
  return name(all("#headline")[0]).startsWith("Solved") === isWon ? [] : ["the result"];
}

/** @returns {Promise<Engine>} */
async function firefox() {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: "/usr/bin/firefox-esr" });
  const page = await browser.newPage();
  await page.goto(address);
  return { run: (code) => page.evaluate(code), resize: (width, height) => page.setViewport({ width, height }), close: () => browser.close() };
}

/** @returns {Promise<Engine>} */
async function webkit() {
  const probe = createServer();
  await new Promise((done) => probe.listen(0, "127.0.0.1", () => done(0)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await new Promise((done) => probe.close(done));
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  process.on("exit", () => driver.kill());
  /** @param {string} path @param {object} [body] */
  async function ask(path, body, method = "POST") {
    const reply = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = /** @type {{ value: any }} */ (await reply.json());
    assert.ok(reply.ok, JSON.stringify(value));
    return value;
  }
  for (let tries = 0; tries < 100 && !(await ask("status", undefined, "GET").catch(() => false)); tries++) await sleep(100);
  const binary = readdirSync("/usr/lib").flatMap((system) => ["4.1", "4.0"].map((version) => `/usr/lib/${system}/webkit2gtk-${version}/MiniBrowser`)).find(existsSync);
  const { sessionId } = await ask("session", { capabilities: { alwaysMatch: { "webkitgtk:browserOptions": { binary, args: ["--automation"] } } } });
  const session = `session/${sessionId}`;
  await ask(`${session}/url`, { url: address });
  return {
    run: (code) => ask(`${session}/execute/async`, { script: `Promise.resolve(${code}).then(arguments[0])`, args: [] }),
    // With no window manager the window keeps its size.
    resize: async () => {},
    close: () => ask(session, undefined, "DELETE").then(() => driver.kill()),
  };
}

for (const start of [firefox, webkit]) {
  const engine = await start();
  for (const [index, game] of games.entries()) {
    await (index % 2 === 0 ? engine.resize(375, 553) : engine.resize(568, 270));
    assert.deepEqual(await engine.run(`(${play})(${JSON.stringify(game)})`), [], `${start.name}, puzzle ${game.puzzle}`);
    assert.deepEqual(await engine.run(`(${layoutFaults})()`), [], `${start.name}, puzzle ${game.puzzle}`);
  }
  await engine.close();
  console.log(`In ${start.name} the page agrees with the library in ${games.length} games.`);
}
