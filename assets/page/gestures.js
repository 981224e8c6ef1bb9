// What fingers do on a board: swipe, trace, pinch and pan. A tap is left to the buttons.

import { place } from "./cells.js";

const SWIPE_PX = 22;
/** A finger covers about this much on each side of its middle. */
const FINGER_PX = 26;
const LARGEST_CELL_PX = 90;
/** A second finger that lands within this makes the whole touch a pinch. */
const PINCH_MS = 500;

/** @typedef {{ x: number, y: number }} Point */

/** How far the board is zoomed and panned within its stage. */
class Lens {
  /** @param {HTMLElement} stage @param {HTMLElement} element @param {Board} board */
  constructor(stage, element, board) {
    this.stage = stage;
    this.element = element;
    this.board = board;
    this.scale = 1;
    this.x = 0;
    this.y = 0;
  }

  /** Carries the point `from` to `to`, and zooms about it. @param {Point} from @param {Point} to */
  move(from, to, factor = 1) {
    const { stage, element } = this;
    const box = stage.getBoundingClientRect();
    const scale = Math.max(1, Math.min(this.scale * factor, (LARGEST_CELL_PX * this.board.cols) / element.offsetWidth));
    /** @type {(old: number, from: number, to: number, middle: number, room: number) => number} */
    const pan = (old, from, to, middle, room) => {
      const wanted = to - middle - ((from - middle - old) * scale) / this.scale;
      return Math.max(-Math.max(room, 0), Math.min(wanted, Math.max(room, 0)));
    };
    this.x = pan(this.x, from.x, to.x, box.x + box.width / 2, (element.offsetWidth * scale + 8 - box.width) / 2);
    this.y = pan(this.y, from.y, to.y, box.y + box.height / 2, (element.offsetHeight * scale + 8 - box.height) / 2);
    this.scale = scale;
    element.style.transform = `translate(${this.x}px, ${this.y}px) scale(${scale})`;
  }

  get cellWidth() {
    return this.element.getBoundingClientRect().width / this.board.cols;
  }

  /** @param {Move} cell @returns {Point} */
  middleOf(cell) {
    const box = this.element.getBoundingClientRect();
    const { row, col } = place(this.board, cell);
    return { x: box.x + (col + 0.5) * this.cellWidth, y: box.y + (row + 0.5) * this.cellWidth };
  }

  /** Brings a cell to the middle, unless it and its neighbours are in view. @param {Move} cell */
  reveal(cell) {
    if (this.scale === 1) return;
    const box = this.stage.getBoundingClientRect();
    const from = this.middleOf(cell);
    const margin = 1.5 * this.cellWidth;
    const isNearEdge = Math.min(from.x - box.left, box.right - from.x, from.y - box.top, box.bottom - from.y) < margin;
    if (isNearEdge) this.move(from, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
  }
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {Point} a @param {Point} b @returns {Point} */
const between = (a, b, share = 0.5) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/**
 * Returns what keeps a cell in view.
 * @param {HTMLElement} stage @param {HTMLElement} element @param {Board} board
 * @param {() => Player} player @param {() => Scene} scene
 * @returns {(cell: Move) => void}
 */
export function listen(stage, element, board, player, scene) {
  const lens = new Lens(stage, element, board);
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{ start: Point, time: number, kind: "swipe" | "trace" | "pinch", isOnMouse: boolean, hasMoved: boolean, undo?: () => void } | undefined} */
  let touch;

  /** A fast finger skips cells, so the mouse is led through the points between. @param {Point} from @param {Point} to */
  function trace(from, to) {
    const box = element.getBoundingClientRect();
    const width = lens.cellWidth;
    const parts = Math.ceil(distance(from, to) / width);
    for (let part = 1; part <= parts; part++) {
      const { x, y } = between(from, to, part / parts);
      player().follow?.((x - box.x) / width, (y - box.y) / width, Math.max(3, Math.ceil((1.5 * FINGER_PX) / width)));
    }
  }

  stage.onpointerdown = (event) => {
    // A context menu sends no end to its press.
    if (event.button !== 0) return;
    const point = { x: event.clientX, y: event.clientY };
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, point);
    if (touch && fingers.size > 1) {
      if (event.timeStamp - touch.time < PINCH_MS) touch.undo?.();
      touch = { ...touch, kind: "pinch", hasMoved: true, undo: undefined };
      return;
    }
    const isOnMouse = distance(point, lens.middleOf(scene().mover ?? scene().placing[0])) < Math.max(FINGER_PX, 0.8 * lens.cellWidth);
    const kind = player().follow && isOnMouse ? "trace" : "swipe";
    touch = { start: point, time: event.timeStamp, kind, isOnMouse, hasMoved: false, undo: player().checkpoint?.() };
  };

  stage.onpointermove = (event) => {
    const from = fingers.get(event.pointerId);
    if (!from || !touch) return;
    const to = { x: event.clientX, y: event.clientY };
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, to);
    const hadMoved = touch.hasMoved;
    touch.hasMoved ||= distance(touch.start, to) > Math.min(SWIPE_PX, touch.kind === "trace" ? lens.cellWidth / 2 : Infinity);
    if (touch.hasMoved && event.pointerType === "mouse") stage.setPointerCapture(event.pointerId);
    if (other) lens.move(between(from, other), between(to, other), distance(to, other) / Math.max(distance(from, other), 1));
    else if (touch.kind === "pinch") lens.move(from, to);
    else if (touch.kind === "trace" && touch.hasMoved) trace(hadMoved ? from : touch.start, to);
  };

  // A swipe counts when it ends, as until then a second finger may make it a pinch.
  stage.onpointerup = (event) => {
    if (!fingers.delete(event.pointerId) || !touch?.hasMoved || touch.kind === "pinch") return;
    if (touch.kind === "trace") return lens.reveal(scene().placing[0]);
    const end = { x: event.clientX, y: event.clientY };
    const [across, down] = [end.x - touch.start.x, end.y - touch.start.y];
    const direction = Math.abs(across) > Math.abs(down) ? (across > 0 ? 0 : 2) : down > 0 ? 1 : 3;
    const { offered, steps = [], placing, mover = placing[0] } = scene();
    const dot = offered.find((move) => move !== mover && distance(end, lens.middleOf(move)) < lens.cellWidth / 2);
    if (!touch.isOnMouse || dot === undefined) return player().step(direction);
    // A tunnel can put the dot of another step right beside the mouse, where a swipe ends too.
    const isSwipe = steps.includes(dot) && typeof steps[direction] === "number" && distance(lens.middleOf(mover), lens.middleOf(dot)) < 1.1 * lens.cellWidth;
    if (isSwipe) player().step(direction);
    else player().choose(dot);
  };
  stage.oncontextmenu = () => fingers.clear();
  // Otherwise Chromium takes a flick for a scroll, and drops the tap that would end it.
  stage.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  stage.onpointercancel = (event) => fingers.delete(event.pointerId);

  stage.onclick = (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("button");
    const isKey = event.detail === 0;
    if (!isKey && touch?.hasMoved) return;
    if (button) return player().choose(Number(button.dataset.move));
    // Where cells are smaller than a finger, a near miss counts.
    const miss = (/** @type {Move} */ move) => distance({ x: event.clientX, y: event.clientY }, lens.middleOf(move));
    const [nearest] = scene().offered.filter((move) => miss(move) < FINGER_PX).sort((a, b) => miss(a) - miss(b));
    if (nearest !== undefined && lens.cellWidth < FINGER_PX) player().choose(nearest);
  };

  stage.onwheel = (event) => {
    const at = { x: event.clientX, y: event.clientY };
    event.preventDefault();
    if (event.ctrlKey) lens.move(at, at, Math.exp(-event.deltaY / 100));
    else lens.move(at, { x: at.x - event.deltaX, y: at.y - event.deltaY });
  };

  window.onresize = () => lens.move({ x: 0, y: 0 }, { x: 0, y: 0 });
  return (cell) => (fingers.size === 0 ? lens.reveal(cell) : undefined);
}
