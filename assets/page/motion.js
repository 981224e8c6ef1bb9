// Moves the pieces along their real paths. The game never waits for it.

import { place } from "./cells.js";
import { RUNNERS } from "./graph.js";

const BEAT_MS = 130;
const MOST_MS = 900;

/** @param {Board} board @param {Move} cell */
export const standingOn = (board, cell, scale = 1) => `translate(${place(board, cell).col * 100}%, ${place(board, cell).row * 100}%) scale(${scale})`;

/** @param {Beat} beat @param {number} piece @param {number} first The length of a `Placing`. @returns {number[] | undefined} */
export function hopOf(beat, piece, first) {
  for (let at = first; at < beat.length; at += 4) if (beat[at] === piece) return beat.slice(at + 1, at + 4);
  return undefined;
}

/** @param {Board} board @param {number} piece @param {NonNullable<Scene["motion"]>} motion @returns {Keyframe[]} */
function keyframes(board, piece, { from, beats }) {
  /** @param {number} beat @param {Move} cell */
  const frame = (beat, cell, scale = 1) => ({ offset: beat / beats.length, transform: standingOn(board, cell, scale) });
  let cell = from[piece];
  let scale = 1;
  const frames = [frame(0, cell)];
  beats.forEach((beat, index) => {
    const [, stop, rest] = hopOf(beat, piece, from.length) ?? [cell, cell, cell];
    if (stop !== rest) frames.push(frame(index + 0.5, stop), frame(index + 0.75, stop, 0), frame(index + 0.75, rest, 0));
    frames.push(frame(index + 1, rest, scale));
    cell = rest;
    scale = beat[piece] < 0 ? 0 : 1;
  });
  return frames;
}

/** In milliseconds. @param {NonNullable<Scene["motion"]>} motion */
export function beatTime({ from, beats }) {
  const hops = beats.flatMap((beat) => Array.from({ length: RUNNERS }, (_, piece) => hopOf(beat, piece, from.length)));
  const hasTunnel = hops.some((hop) => hop?.[1] !== hop?.[2]);
  return Math.min(BEAT_MS * (hasTunnel ? 2 : 1), MOST_MS / beats.length);
}

/**
 * Returns what ends it at once.
 * @param {Board} board @param {Element[]} pieces @param {NonNullable<Scene["motion"]>} motion
 * @param {(placing: Placing) => void} furnish Shows the gates, the cheeses and a catch as each beat leaves them.
 */
export function animate(board, pieces, motion, furnish) {
  const { from, beats } = motion;
  const each = beatTime(motion);
  const moving = pieces.flatMap((element, piece) => (from[piece] < 0 ? [] : [element.animate(keyframes(board, piece, motion), each * beats.length)]));
  furnish(from);
  const timers = beats.map((beat, index) => setTimeout(() => furnish(beat), each * (index + 1)));
  return () => {
    moving.forEach((animation) => animation.cancel());
    timers.forEach(clearTimeout);
  };
}
