// Follows the address and the keys.

import { $ } from "./dom.js";
import { Game } from "./game.js";
import { unpack } from "./graph.js";
import { Lesson } from "./lesson.js";
import { showList, unsolved } from "./list.js";
import { Screen } from "./screen.js";
import { isSolved, recall, remember } from "./storage.js";
import { guardTap } from "./taps.js";

const ARROWS = ["arrowright", "arrowdown", "arrowleft", "arrowup"];

/** @type {Pack} */
const pack = JSON.parse($("pack").textContent ?? "");
/** The puzzle that is open. @type {{ puzzle: Puzzle, screen: Screen, player: () => Player, catchUp: () => void } | undefined} */
let current;

/** The parts and cats that no earlier puzzle that was solved has. @param {Puzzle} puzzle */
function newTopics(puzzle) {
  const met = pack.puzzles.slice(0, puzzle.number - 1).filter(isSolved).flatMap(({ topics }) => topics.map(([, name]) => name));
  return puzzle.topics.filter(([, name]) => !met.includes(name));
}

/** A reload keeps the place. Coming to a puzzle leaves its lesson, and starts a game that was won afresh, which Undo brings back. @param {Puzzle} puzzle @param {Position} start @param {boolean} isReload */
function openPuzzle(puzzle, start, isReload) {
  const next = puzzle.number < pack.puzzles.length ? `#${puzzle.number + 1}` : "#";
  /** @type {Lesson | undefined} */
  let lesson;
  /** @returns {Player} */
  const player = () => lesson ?? game;
  const screen = new Screen(puzzle, start.placing, player, newTopics(puzzle));
  const leaveLesson = () => {
    lesson = undefined;
    remember(`lesson:${puzzle.id}`, "");
    game.show();
  };
  const teach = () => {
    lesson = new Lesson(puzzle, start.placing, screen, leaveLesson);
    lesson.show();
  };
  /** @type {Game} */
  const game = new Game(puzzle, start, screen, {
    teach,
    solved: () => remember(puzzle.id, "solved"),
    onwards() {
      const isDone = puzzle.canWin && unsolved(pack).length === 0;
      const label = isDone ? "You have solved them all!" : next === "#" ? "All puzzles" : "Next puzzle";
      return { label, isMain: true, run: () => (location.hash = isDone ? "" : next) };
    },
  });
  $("next").setAttribute("href", next);
  $("next").setAttribute("aria-label", next === "#" ? "End of the pack" : "Skip to the next");
  if (!isReload && game.ending && game.here.win === 1) game.goBack(0);
  if (isReload && recall(`lesson:${puzzle.id}`)) teach();
  else leaveLesson();
  $("name").focus();
  const catchUp = () => {
    const before = game.moves.join();
    game.load();
    if (!lesson && game.moves.join() !== before) game.show();
  };
  return { puzzle, screen, player, catchUp };
}

/** @param {boolean} isReload */
async function followAddress(isReload) {
  const address = location.hash;
  const puzzle = pack.puzzles[Number(address.slice(1)) - 1];
  const start = puzzle && (await unpack(puzzle.graph));
  if (address !== location.hash) return;
  $("list").hidden = Boolean(puzzle);
  $("game").hidden = !puzzle;
  if (!puzzle) showList(pack, current?.puzzle);
  current = puzzle && openPuzzle(puzzle, start, isReload);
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
  } else if ((event.shiftKey && direction >= 0) || !current.screen.press(key)) {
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
  document.addEventListener("click", guardTap, { capture: true });
  // Another tab may have played on. One that was asleep gets no word of that until it wakes.
  for (const event of ["storage", "focus", "pageshow", "visibilitychange"]) window.addEventListener(event, () => current?.catchUp());
  for (const event of ["storage", "visibilitychange"]) window.addEventListener(event, () => $("list").hidden || showList(pack));
  window.onhashchange = () => followAddress(false);
  followAddress(true);
}
