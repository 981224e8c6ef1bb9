// Draws the crates of a board, and lets one glide when it is pushed.

import { CELL, nameOf } from "./cells.js";
import { make, use } from "./dom.js";
import { CRATE, CRATES } from "./graph.js";
import { beatTime, hopOf, standingOn } from "./motion.js";

/** @param {Board} board @param {number} number As a `Placing` has it. */
function picture(board, number) {
  const cell = number % (board.rows * board.cols);
  const art = number !== cell ? "filled-pit" : board.plates.includes(cell) ? "placed-crate" : "crate";
  const name = `${number === cell ? "Crate" : "Filled pit"} on ${nameOf(board, cell)}`;
  const element = make("svg:svg", { role: "img", "aria-label": name, viewBox: `0 0 ${CELL} ${CELL}` }, use(art, { transform: `scale(${CELL / 100})` }));
  element.style.transform = standingOn(board, cell);
  return element;
}

/** @param {Board} board @param {Placing} placing @param {Scene["motion"]} motion */
export function crates(board, placing, motion) {
  const numbers = placing.slice(CRATES);
  const pictures = numbers.map((number) => picture(board, number));
  const push = motion && hopOf(motion.beats[0], CRATE, placing.length);
  if (push) {
    const [from, to] = push;
    const pushed = pictures[numbers.map((number) => number % (board.rows * board.cols)).lastIndexOf(to)];
    pushed.animate({ transform: [standingOn(board, from), standingOn(board, to)] }, beatTime(motion));
  }
  return pictures;
}
