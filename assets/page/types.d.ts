// What src/export/page.rs writes into the page, and what the scripts hand each other.

/** A cell's number in reading order, or the number picked. */
type Move = number;
/** Right, down, left or up, from 0. */
type Direction = number;
/**
 * The cells of the mouse and six cats, or -1; a bit for each eaten cheese; 1 if the gates are turned; then the cell of
 * each crate, plus the count of cells if it has filled a pit.
 */
type Placing = number[];
/** The placing after it; then for each hop its piece, where it starts, where it stops and where it comes out. */
type Beat = number[];

interface Pack {
  title: string;
  author: string;
  puzzles: Puzzle[];
}

interface Puzzle {
  /** Names its progress in the browser's storage. */
  id: string;
  /** From 1. It names the puzzle's address and its pictures. */
  number: number;
  title: string;
  notes: string;
  goal: string;
  turn: string;
  caption: string;
  topics: [art: string, name: string, sentence: string][];
  sides: string[];
  moveNoun: string;
  /** A level's difficulty, or any other puzzle's surprises. */
  hardness: number | null;
  canWin: boolean;
  turnLimit: number | null;
  board: Board | null;
  cards: Cards | null;
  /** A `PackedGraph` as JSON, deflated and in base64. */
  graph: string;
  /** The start comes first. */
  lesson: LessonNode[];
}

interface Board {
  rows: number;
  cols: number;
  cheeses: Move[];
  plates: Move[];
  description: string;
  /** Whether the way that the mouse has come is drawn. */
  hasTrail: boolean;
  /** What each cat does, if there are several. */
  cats: string[];
}

interface Cards {
  pool: number[];
  target: number;
  reuse: boolean;
}

interface PackedGraph {
  start: number;
  /** The moves, and for each direction the index of the one that is a single step, or -1. */
  moveSets: [Move[], number[]][];
  endings: [headline: string, detail: string][];
  /** By position: an index of `moveSets`; below zero, the complement of an index of `endings`. */
  sets: number[];
  /** By position: one more than the plies to the player's win with no clock, or 0 if there is none. */
  wins: number[];
  /** For each number of a `Placing`, by position: the difference from the position before. */
  placings: number[][];
  /** Where each move leads, as the difference from the edge before. */
  edges: number[];
  /** By edge, unless each piece simply goes straight to its new cell. */
  paths: Record<number, Beat[]>;
}

interface Position {
  win: number;
  placing: Placing;
  moves: Move[];
  steps: number[];
  next: Position[];
  paths: (Beat[] | undefined)[];
  ending?: [headline: string, detail: string];
}

interface LessonNode {
  move: Move;
  /** The move in words, with its mark. */
  name: string;
  prose: string;
  /** A circle has the same place twice. */
  drawings: [Move, Move][];
  beats: Beat[];
  /** A question that `prose` and `drawings` answer. */
  quiz: string | null;
  question: { prompt: string; moves: Move[]; winning: Move[]; steps: (Move | null)[]; answer: Move | null } | null;
  children: number[];
}

interface Scene {
  /** From the start. */
  moves: Move[];
  placing: Placing;
  /** How the pieces got here, if they are to be seen doing so. */
  motion?: { from: Placing; beats: Beat[] };
  offered: Move[];
  /** The move that a step is, in each direction. */
  steps?: (Move | null | undefined)[];
  /** The cell of the piece that is to move, if that is not the mouse. */
  mover?: Move;
  hint?: Move;
  drawings?: [Move, Move][];
}

interface View {
  draw(scene: Scene): void;
  /** Rings the cells that a text names. */
  mark(text: string): void;
}

/** Whoever answers the player's hands: the game, or the lesson. */
interface Player {
  choose(move: Move): void;
  step(direction: Direction): void;
  /** Leads the mouse towards a point, in cells from the board's corner, by at most so many steps. */
  follow?(col: number, row: number, reach: number): void;
  /** Returns what takes back all that happens from now on. */
  checkpoint?(): () => void;
}

interface Action {
  label: string;
  /** Without it, the button is greyed out but keeps its place. */
  run?: false | (() => void);
  keys?: string[];
  isMain?: boolean;
  /** Whether two quick taps on it mean two. */
  repeats?: boolean;
}
