// The screen of one puzzle: its stage, its message and its buttons, and where the keyboard is.

import { boardView } from "./board.js";
import { cardsView } from "./cards.js";
import { CELL } from "./cells.js";
import { $, make, use } from "./dom.js";

const BADGE = "A cat's badge shows how many steps it takes, and which way it tries first.";

/** The controls that a puzzle has. @param {Puzzle} puzzle */
function controlsOf({ board, sides }) {
  const keys = "U undoes, R restarts, H hints and N goes on.";
  if (matchMedia("(hover: none)").matches) return board ? "Swipe to step, or tap a dot. Pinch to zoom." : "Tap a number to pick it.";
  if (!board) return keys;
  const chase = sides.length > 1 ? " W waits." : "";
  return `Swipe or press an arrow to step. Shift and an arrow choose any dot, which Enter plays.${chase} ${keys} Pinch to zoom.`;
}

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
  /** @param {Puzzle} puzzle @param {Placing} start @param {() => Player} player @param {Puzzle["topics"]} news */
  constructor(puzzle, start, player, news) {
    const { board, cards } = puzzle;
    // A fresh stage has none of the last puzzle's listeners.
    const stage = /** @type {HTMLElement} */ (make("div", { id: "stage" }));
    $("stage").replaceWith(stage);
    this.view = board ? boardView(stage, puzzle, board, start, player) : cardsView(stage, /** @type {Cards} */ (cards), player);
    /** @type {Action[]} */
    this.actions = [];

    $("news").replaceChildren(...news.map(topicRow));
    // Its room stays once it has gone, or the board would change size under the finger.
    $("game").classList.toggle("introducing", news.length > 0);
    $("name").replaceChildren(make("span", {}, `${puzzle.number}. `), make("bdi", {}, puzzle.title));
    $("game").style.setProperty("--shape", String(board ? Math.max(board.rows / board.cols, 0.4) : 0.85));
    $("notes").textContent = puzzle.notes;
    $("caption").textContent = `${puzzle.caption}.`;
    $("layout").textContent = board?.description ?? "";
    const hasBadge = puzzle.topics.some(([, name]) => /first/i.test(name));
    const catRow = (/** @type {string} */ sentence, /** @type {number} */ index) =>
      make("p", { class: "topic" }, make("svg:svg", { viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": "true" }, use(`piece-${puzzle.number}-${index + 1}`)), sentence);
    const cats = board?.cats.map(catRow) ?? [];
    const rules = make("p", {}, `${puzzle.goal} ${puzzle.turn} ${puzzle.caption}.`);
    $("rules").replaceChildren(rules, ...puzzle.topics.map(topicRow), ...cats, make("p", {}, hasBadge ? BADGE : ""), make("p", {}, controlsOf(puzzle)));
    $("show-rules").onclick = () => showRules($("rules").hidden);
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
    // What is new comes first: the message before the rules, an introduction before the first move, and a lone button beside the headline.
    showRules(false);
    $("news").hidden = scene.moves.length > 0 || headline !== "Your move";
    $("choices").className = choices.length === 1 ? "lone" : "";
    $("status").insertAdjacentElement(choices.length === 1 ? "beforebegin" : "afterend", $("choices"));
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
  fill(button, { label, run, isMain, repeats }) {
    button.textContent = label;
    button.setAttribute("class", isMain && run ? "button main" : "button");
    button.setAttribute("aria-disabled", String(!run));
    button.dataset.repeats = repeats ? label : "";
    button.onclick = () => run && run();
    return button;
  }

  /** Returns whether the key is a button's. @param {string} key */
  press(key) {
    const action = this.actions.find(({ keys }) => keys?.includes(key));
    if (action?.run) action.run();
    return action !== undefined;
  }
}
