// The screen of one puzzle: its stage, its message and its buttons, and where the keyboard is.

import { boardView } from "./board.js";
import { cardsView } from "./cards.js";
import { $, make, use } from "./dom.js";
import { recall, remember } from "./storage.js";

/** A tap this soon after the buttons changed, and this near the last, is the second half of a double tap. */
const DOUBLE_TAP = { ms: 450, px: 30 };
const KEYS = "Swipe or press an arrow to step. W waits, U undoes, R restarts, H hints and N goes on. Shift and an arrow choose a longer jump, which Enter plays. Pinch to zoom.";

/** @param {Puzzle["topics"][number]} topic */
const topicRow = ([art, , sentence]) => make("p", { class: "topic" }, make("svg:svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, use(art)), sentence);

/** @param {boolean} isOpen */
function showRules(isOpen) {
  $("rules").hidden = !isOpen;
  $("show-rules").setAttribute("aria-expanded", String(isOpen));
  $("game").classList.toggle("reading", isOpen);
  $("message").scrollTop = 0;
}

export class Screen {
  /** @param {Puzzle} puzzle @param {Placing} start @param {() => Player} player */
  constructor(puzzle, start, player) {
    const { board, cards } = puzzle;
    // A fresh stage has none of the last puzzle's listeners.
    const stage = /** @type {HTMLElement} */ (make("div", { id: "stage" }));
    $("stage").replaceWith(stage);
    this.view = board ? boardView(stage, puzzle, board, start, player) : cardsView(stage, /** @type {Cards} */ (cards), player);
    /** @type {Action[]} */
    this.actions = [];
    this.lastTap = { time: -Infinity, x: 0, y: 0 };

    const isNew = (/** @type {Puzzle["topics"][number]} */ [, name]) => (recall(`met:${name}`) ?? puzzle.id) === puzzle.id;
    const news = puzzle.topics.filter(isNew);
    news.forEach(([, name]) => remember(`met:${name}`, puzzle.id));
    $("news").replaceChildren(...news.map(topicRow));
    $("name").replaceChildren(`${puzzle.number}. `, make("bdi", {}, puzzle.title));
    $("game").style.setProperty("--shape", String(board ? Math.max(board.rows / board.cols, 0.4) : 0.85));
    $("notes").textContent = puzzle.notes;
    $("caption").textContent = `${puzzle.caption}.`;
    $("layout").textContent = board?.description ?? "";
    const rules = make("p", {}, `${puzzle.goal} ${puzzle.turn} ${puzzle.caption}.`);
    $("rules").replaceChildren(rules, ...puzzle.topics.map(topicRow), make("p", {}, board ? KEYS : "U undoes, R restarts, H hints and N goes on."));
    $("show-rules").onclick = () => showRules($("rules").hidden);
    showRules(false);
  }

  /**
   * @param {Scene} scene
   * @param {{ headline: string, detail: string, isLost?: boolean, choices?: Action[] }} message
   * @param {Action[]} actions
   */
  show(scene, { headline, detail, isLost = false, choices = [] }, actions) {
    const focused = document.activeElement;
    this.view.draw(scene);
    this.view.mark(`${headline} ${detail}`);
    $("headline").textContent = headline;
    $("detail").textContent = detail;
    $("message").className = isLost ? "lost" : "";
    $("message").scrollTop = 0;
    $("choices").replaceChildren(...choices.map((choice) => this.fill(make("button"), choice)));
    // The same elements stay, so that the keyboard does too.
    const bar = $("actions");
    if (bar.children.length !== actions.length) bar.replaceChildren(...actions.map(() => make("button")));
    actions.forEach((action, index) => this.fill(/** @type {HTMLElement} */ (bar.children[index]), action));
    this.actions = [...actions, ...choices];

    const places = scene.hint === undefined ? ["#stage .stay", "#stage button:enabled", "#choices button", "#actions .main", "#name"] : ["#stage .hint"];
    const next = places.map((selector) => document.querySelector(selector)).find(Boolean);
    if (scene.hint !== undefined || !focused?.isConnected) /** @type {HTMLElement} */ (next)?.focus({ preventScroll: true });
  }

  /** @param {HTMLElement | SVGElement} button @param {Action} action */
  fill(button, { label, run, isMain }) {
    button.textContent = label;
    button.setAttribute("class", isMain && run ? "button main" : "button");
    button.setAttribute("aria-disabled", String(!run));
    button.onclick = (event) => {
      const { time, x, y } = this.lastTap;
      const isEcho = event.detail > 0 && event.timeStamp - time < DOUBLE_TAP.ms && Math.hypot(event.clientX - x, event.clientY - y) < DOUBLE_TAP.px;
      if (!run || isEcho) return;
      run();
      const hasChanged = !button.isConnected || button.textContent !== label;
      if (hasChanged) this.lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    };
    return button;
  }

  /** Returns whether the key is a button's. @param {string} key */
  press(key) {
    const action = this.actions.find(({ keys }) => keys?.includes(key));
    if (action?.run) action.run();
    return action !== undefined;
  }
}
