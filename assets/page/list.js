// The list of puzzles, with the player's progress.

import { thumbnail } from "./board.js";
import { $, make } from "./dom.js";
import { isSolved, recall, remember, savedGame } from "./storage.js";

const MOST_DOTS = 6;

/** @param {Puzzle} puzzle */
function isUnderWay(puzzle) {
  const [moves, , isOver = isSolved(puzzle)] = savedGame(puzzle);
  return moves.length > 0 && !isOver;
}

/** @param {Puzzle} puzzle */
function listItem(puzzle) {
  const { board, hardness, number } = puzzle;
  const picture = board ? thumbnail(puzzle, board) : make("span", { class: "picture", "aria-hidden": "true" }, String(puzzle.cards?.target));
  const dots = hardness && hardness <= MOST_DOTS ? "●".repeat(hardness) : `● × ${hardness}`;
  const difficulty = hardness ? make("span", { role: "img", "aria-label": `Difficulty ${hardness}` }, dots) : make("span");
  const remark = make("small", {}, difficulty, isUnderWay(puzzle) ? "In progress" : isSolved(puzzle) ? "Solved" : puzzle.canWin ? "" : "No win");
  const tick = make("svg:svg", { class: "tick", viewBox: "0 0 28 28", "aria-hidden": "true" }, make("svg:path", { d: "M7 15l5 5 9-11" }));
  const title = make("b", {}, `${number}. `, make("bdi", {}, puzzle.title));
  return make("li", {}, make("a", { href: `#${number}` }, picture, title, remark, ...(isSolved(puzzle) ? [tick] : [])));
}

/** The puzzles that can be won and have not been. @param {Pack} pack */
export const unsolved = (pack) => pack.puzzles.filter((puzzle) => puzzle.canWin && !isSolved(puzzle));

/** The list must be on show, or it could not scroll. @param {Pack} pack @param {Puzzle} [latest] */
export function showList(pack, latest) {
  const winnable = pack.puzzles.filter((puzzle) => puzzle.canWin).length;
  const open = unsolved(pack);
  const unfinished = latest && isUnderWay(latest) ? latest : pack.puzzles.find(isUnderWay);
  const next = unfinished ?? open[0] ?? pack.puzzles[0];
  const isDone = winnable > 0 && open.length === 0;
  const dots = pack.puzzles.some((puzzle) => puzzle.hardness) ? " More dots mean harder." : "";
  $("title").textContent = pack.title;
  $("author").textContent = pack.author && `By ${pack.author}`;
  $("goals").textContent = [...new Set(pack.puzzles.map((puzzle) => puzzle.goal))].join(" ");
  $("progress").textContent = isDone ? `Finished! You have solved all ${winnable}.` : `${winnable - open.length} of ${winnable} solved.${dots}`;
  $("progress").className = isDone ? "done" : "";
  $("puzzles").replaceChildren(...pack.puzzles.map(listItem));
  $("continue").replaceChildren(unfinished ? "Continue " : isDone ? "Play again from " : open.length < winnable ? "Continue with " : "Start with ", make("bdi", {}, next.title));
  $("continue").setAttribute("href", `#${next.number}`);

  const key = `scroll:${pack.puzzles[0].id}`;
  const shelf = $("shelf");
  shelf.scrollTop = Number(recall(key));
  shelf.onscroll = () => $("list").hidden || remember(key, String(shelf.scrollTop));
  /** @type {HTMLElement} */ (shelf.querySelector(`[href="#${latest?.number}"]`) ?? $("title")).focus({ preventScroll: true });
}
