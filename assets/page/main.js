// Follows the address and the keys.

import { $ } from "./dom.js";
import { Game } from "./game.js";
import { unpack } from "./graph.js";
import { Lesson } from "./lesson.js";
import { showList, unsolved } from "./list.js";
import { Screen } from "./screen.js";
import { remember } from "./storage.js";

const ARROWS = ["arrowright", "arrowdown", "arrowleft", "arrowup"];

/** @type {Pack} */
const pack = JSON.parse($("pack").textContent ?? "");
/** The puzzle that is open. @type {{ puzzle: Puzzle, screen: Screen, player: () => Player } | undefined} */
let current;

/** @param {Puzzle} puzzle @param {Position} start */
function openPuzzle(puzzle, start) {
  const next = puzzle.number < pack.puzzles.length ? `#${puzzle.number + 1}` : "#";
  /** @type {Lesson | undefined} */
  let lesson;
  /** @returns {Player} */
  const player = () => lesson ?? game;
  const screen = new Screen(puzzle, start.placing, player);
  /** @type {Game} */
  const game = new Game(puzzle, start, screen, {
    teach() {
      lesson = new Lesson(puzzle, start.placing, screen, () => {
        lesson = undefined;
        game.show();
      });
      lesson.show();
    },
    solved: () => remember(puzzle.id, "solved"),
    onwards() {
      const isDone = puzzle.canWin && unsolved(pack).length === 0;
      const label = isDone ? "You have solved them all!" : next === "#" ? "All puzzles" : "Next puzzle";
      return { label, isMain: true, run: () => (location.hash = isDone ? "" : next) };
    },
  });
  $("next").setAttribute("href", next);
  $("next").setAttribute("aria-label", next === "#" ? "End of the pack" : "Skip to the next");
  game.show();
  $("name").focus();
  return { puzzle, screen, player };
}

async function followAddress() {
  const address = location.hash;
  const puzzle = pack.puzzles[Number(address.slice(1)) - 1];
  const start = puzzle && (await unpack(puzzle.graph));
  if (address !== location.hash) return;
  $("list").hidden = Boolean(puzzle);
  $("game").hidden = !puzzle;
  if (!puzzle) showList(pack, current?.puzzle);
  current = puzzle && openPuzzle(puzzle, start);
}

/** Takes the keyboard to the nearest button in a direction. @param {Direction} direction */
function steer(direction) {
  const [across, down] = [[1, 0], [0, 1], [-1, 0], [0, -1]][direction];
  const buttons = /** @type {HTMLElement[]} */ ([...$("stage").querySelectorAll("button:enabled")]);
  const from = buttons.find((button) => button === document.activeElement) ?? $("stage").querySelector(".stay");
  if (!from) return buttons[0]?.focus();
  /** @param {HTMLElement} button */
  const away = (button) => {
    const [a, b] = [from, button].map((element) => element.getBoundingClientRect());
    const ahead = (b.x - a.x) * across + (b.y - a.y) * down;
    return ahead > 1 ? ahead + 9 * Math.abs((b.x - a.x) * down + (b.y - a.y) * across) : Infinity;
  };
  buttons.filter((button) => away(button) < Infinity).sort((a, b) => away(a) - away(b))[0]?.focus();
}

/** @param {KeyboardEvent} event */
function followKey(event) {
  if (!current || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const direction = ARROWS.indexOf(key);
  if (key === "n") {
    $("next").click();
  } else if (!current.screen.press(key)) {
    if (direction < 0) return;
    if (current.puzzle.board && !event.shiftKey) current.player().step(direction);
    else steer(direction);
  }
  event.preventDefault();
}

// A browser that lacks these keeps the pictures, and the notice above them.
if ("DecompressionStream" in window && CSS.supports("container-type: size")) {
  $("stills").remove();
  document.onkeydown = followKey;
  window.onhashchange = followAddress;
  followAddress();
}
