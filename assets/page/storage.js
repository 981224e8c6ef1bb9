// What is kept between visits. Where there is no storage, it lasts until the page is closed.

/** @type {Map<string, string>} */
const memory = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return memory.get(key) ?? localStorage.getItem(`pounce:${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  memory.set(key, value);
  try {
    localStorage.setItem(`pounce:${key}`, value);
  } catch {
    // The map above has it.
  }
}

/** @param {Puzzle} puzzle */
export const isSolved = (puzzle) => recall(puzzle.id) !== null;
