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
  try {
    localStorage.setItem(`pounce:${key}`, value);
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}

/** @param {Puzzle} puzzle @returns {[moves: Move[], setAside: [number, Move[]][], isOver?: boolean]} */
export function savedGame(puzzle) {
  try {
    const [moves, setAside, isOver] = JSON.parse(recall(`game:${puzzle.id}`) ?? "");
    return [[...moves], [...setAside], isOver];
  } catch {
    // What cannot be read is no game.
    return [[], []];
  }
}

/** @param {Puzzle} puzzle */
export const isSolved = (puzzle) => recall(puzzle.id) !== null;
