// What src/export/page.rs writes into the page.

/** A cell's number in reading order, or the number picked. */
type Move = number;

interface Pack {
  title: string;
  author: string;
  puzzles: Puzzle[];
}

interface Puzzle {
  /** Names its progress in the browser's storage. */
  id: string;
  title: string;
  notes: string;
  rules: string;
  caption: string;
  sides: string[];
  moveNoun: string;
  surprises: number | null;
  canWin: boolean;
  turnLimit: number | null;
  board: Board | null;
  cards: Cards | null;
  /** A `Graph` as JSON, deflated and in base64. */
  graph: string;
  /** The start comes first. */
  lesson: LessonNode[];
}

interface Board {
  cols: number;
  /** The rows end to end, with # for a wall and F for a cheese. */
  ground: string;
  /** By side. */
  starts: Move[];
}

interface Cards {
  pool: number[];
  target: number;
  reuse: boolean;
}

/** Each list but `moveSets`, `endings` and `edges` has an item for each position. */
interface Graph {
  start: number;
  moveSets: Move[][];
  endings: [headline: string, detail: string][];
  /** An index of `moveSets`; below zero, the complement of an index of `endings`. */
  sets: number[];
  /** One more than the plies to the player's win with no clock, or 0 if there is none. */
  wins: number[];
  /** Where each move leads, as the difference from the edge before. */
  edges: number[];
}

interface LessonNode {
  move: Move;
  /** The move with its mark. */
  name: string;
  prose: string;
  /** A circle has the same place twice. */
  drawings: [Move, Move][];
  children: number[];
}
