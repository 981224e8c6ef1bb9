// Draws a chase or a maze. The ground comes ready from the export, so no tile is known here.

import { CELL, cellsNamed, nameOf, place } from "./cells.js";
import { crates } from "./crates.js";
import { make, use } from "./dom.js";
import { listen } from "./gestures.js";
import { EATEN, GATES, RUNNERS } from "./graph.js";
import { animate, standingOn } from "./motion.js";

const PIECES = ["Mouse", "Cat", "Second cat", "Third cat", "Fourth cat", "Fifth cat", "Sixth cat"];
const MOST_LABELLED = 12;

/** @param {Board} board @param {Move} cell */
const cornerOf = (board, cell) => ({ x: place(board, cell).col * CELL, y: place(board, cell).row * CELL });

/** @param {Board} board @param {Move} cell */
function label(board, cell) {
  const { x, y } = cornerOf(board, cell);
  return make("svg:text", { class: "label", x: x + 5, y: y + 15 }, nameOf(board, cell));
}

/** An author's arrow or circle. @param {Board} board @param {[Move, Move]} ends */
function drawing(board, [from, to]) {
  const a = cornerOf(board, from);
  const b = cornerOf(board, to);
  const middle = `translate(${a.x + CELL / 2} ${a.y + CELL / 2})`;
  if (from === to) return make("svg:circle", { class: "drawing", transform: middle, r: CELL * 0.42 });
  const transform = `${middle} rotate(${(Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI})`;
  return make("svg:path", { class: "drawing", transform, d: `M21 0H${Math.hypot(b.x - a.x, b.y - a.y)}m-12-10l12 10l-12 10` });
}

/** The start, for the list. @param {Puzzle} puzzle @param {Board} board */
export function thumbnail({ number }, { rows, cols }) {
  const frame = { class: "picture", viewBox: `-3 -3 ${cols * CELL + 6} ${rows * CELL + 6}`, "aria-hidden": "true" };
  return make("svg:svg", frame, use(`ground-${number}`), use(`edges-${number}-0`), use(`start-${number}`));
}

/**
 * @param {HTMLElement} stage @param {Puzzle} puzzle @param {Board} board
 * @param {Placing} start @param {() => Player} player
 * @returns {View}
 */
export function boardView(stage, puzzle, board, start, player) {
  const { rows, cols } = board;
  const edges = make("svg:use");
  const [marks, names] = [make("svg:g"), make("svg:g")];
  const cheeses = board.cheeses.map((cell) => {
    const { x, y } = cornerOf(board, cell);
    const transform = `translate(${x + CELL * 0.13} ${y + CELL * 0.13}) scale(${CELL * 0.0074})`;
    return make("svg:g", {}, use("cheese", { transform }), use(`under-${puzzle.number}-${cell}`));
  });
  const border = Array.from({ length: rows + cols - 1 }, (_, index) => (index < cols ? index : (index - cols + 1) * cols));
  const labels = Math.max(rows, cols) <= MOST_LABELLED ? border.map((cell) => label(board, cell)) : [];
  const frame = { class: "whole", viewBox: `0 0 ${cols * CELL} ${rows * CELL}`, "aria-hidden": "true" };
  const floor = make("svg:svg", frame, use(`ground-${puzzle.number}`), edges, ...labels, marks, ...cheeses, names);
  const pieces = PIECES.flatMap((_, piece) =>
    start[piece] < 0 ? [] : [make("svg:svg", { role: "img", viewBox: `0 0 ${CELL} ${CELL}` }, use(`piece-${puzzle.number}-${piece}`))],
  );
  const element = /** @type {HTMLElement} */ (make("div", { class: "board", style: `--rows:${rows};--cols:${cols}` }, floor, ...pieces));
  stage.replaceChildren(element);

  /** @type {Scene} */
  let shown = { moves: [], placing: start, offered: [] };
  let stopMotion = () => {};
  /** @type {Element[]} */
  let shownCrates = [];
  const reveal = listen(stage, element, board, player, () => shown);

  /** @param {Placing} placing */
  function furnish(placing) {
    edges.setAttribute("href", `#edges-${puzzle.number}-${placing[GATES]}`);
    cheeses.slice(0, 16).forEach((cheese, index) => cheese.toggleAttribute("hidden", Boolean(placing[EATEN] & (1 << index))));
    pieces.forEach((piece, index) => piece.toggleAttribute("hidden", placing[index] < 0));
    pieces[0].classList.toggle("caught", placing.slice(1, RUNNERS).includes(placing[0]));
  }

  /** @param {Move} move @param {Scene} scene */
  function button(move, { placing, hint, moves }) {
    const own = placing[moves.length % puzzle.sides.length];
    const notes = [move === own ? ["stay"] : [], move === hint ? ["hint"] : []].flat();
    const { row, col } = place(board, move);
    return make("button", { class: notes.join(" "), style: `--row:${row};--col:${col}`, "aria-label": [nameOf(board, move), ...notes].join(", "), "data-move": move });
  }

  return {
    draw(scene) {
      shown = scene;
      const { placing, motion } = scene;
      stopMotion();
      pieces.forEach((piece, index) => {
        piece.style.transform = standingOn(board, Math.max(placing[index], 0));
        piece.setAttribute("aria-label", placing[index] < 0 ? "" : `${PIECES[index]} on ${nameOf(board, placing[index])}`);
      });
      furnish(placing);
      const shownMotion = motion?.beats.length && !matchMedia("(prefers-reduced-motion: reduce)").matches ? motion : undefined;
      if (shownMotion) stopMotion = animate(board, pieces, shownMotion, furnish);
      shownCrates.forEach((old) => old.remove());
      shownCrates = crates(board, placing, shownMotion);
      floor.after(...shownCrates);
      const points = [start[0], ...scene.moves].map((cell) => `${cornerOf(board, cell).x + CELL / 2},${cornerOf(board, cell).y + CELL / 2}`);
      const trail = board.hasTrail ? [make("svg:polyline", { class: "trail", points: points.join(" ") })] : [];
      marks.replaceChildren(...trail, ...(scene.drawings ?? []).map((ends) => drawing(board, ends)));
      element.querySelectorAll("button").forEach((old) => old.remove());
      element.append(...scene.offered.map((move) => button(move, scene)));
      reveal(placing[0]);
      if (scene.hint !== undefined) reveal(scene.hint);
    },
    mark(text) {
      const ring = (/** @type {Move} */ cell) => {
        const { x, y } = cornerOf(board, cell);
        return [make("svg:rect", { class: "named", "data-cell": nameOf(board, cell), x: x + 3, y: y + 3, width: CELL - 6, height: CELL - 6, rx: 8 }), label(board, cell)];
      };
      names.replaceChildren(...cellsNamed(board, text).flatMap(ring));
    },
  };
}
