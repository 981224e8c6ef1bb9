// A game against the positions' opponent. Each reply is made at once, and only its picture takes time.

import { nameOf, place } from "./cells.js";
import { count, sum } from "./dom.js";
import { beatsOf } from "./graph.js";
import { isSolved, remember, savedGame } from "./storage.js";

/** In tracing, a further step must bring the mouse this much nearer to the finger, in cells. */
const STEP_COST = 0.12;
const MOST_SET_ASIDE = 20;

/** @typedef {{ teach: () => void, onwards: () => Action, solved: () => void }} Ways */

export class Game {
  /** @param {Puzzle} puzzle @param {Position} start @param {import("./screen.js").Screen} screen @param {Ways} ways */
  constructor(puzzle, start, screen, ways) {
    this.puzzle = puzzle;
    this.screen = screen;
    this.ways = ways;
    /** The plies of a turn. */
    this.turn = puzzle.sides.length;
    /** The position at each ply. */
    this.path = [start];
    /** @type {Move[]} */
    this.moves = [];
    /** The games that were cut short, each with the ply that it was cut to. @type {[number, Move[]][]} */
    this.setAside = [];
    /** @type {Player["follow"]} */
    this.follow = puzzle.board?.hasTrail ? this.lead : undefined;
    this.load();
  }

  /** Takes up the game that was saved last, by this tab or another. */
  load() {
    const [moves, setAside] = savedGame(this.puzzle);
    this.replay(moves);
    this.setAside = setAside;
  }

  get here() {
    return this.path[this.moves.length];
  }

  /** Whether the player could still win in time at a ply. @param {number} ply */
  isWinning(ply) {
    const { win } = this.path[ply];
    return win > 0 && ply + win - 1 <= (this.puzzle.turnLimit ?? Infinity);
  }

  /** @returns {[string, string] | undefined} */
  get ending() {
    const ply = this.moves.length;
    if (this.here.ending) return this.here.ending;
    if (ply === this.puzzle.turnLimit) return ["Out of time", `This one allows ${count(Math.ceil(ply / 2), "move")}.`];
    const isSpent = (/** @type {Position} */ next) => next.ending || this.path.includes(next);
    if (this.turn === 1 && this.puzzle.canWin && this.here.win === 0 && this.here.next.every(isSpent)) return ["Stranded", "No way wins from here, and there is nothing new to try."];
    const isStuck = this.turn > 1 && ply % 2 === 0 && this.here.win === 0 && this.path.indexOf(this.here) < ply;
    return isStuck ? ["Blocked", "The position repeats, and nothing gets the mouse through."] : undefined;
  }

  /** Returns how the pieces move. @param {number} index */
  advance(index) {
    const { here } = this;
    this.moves.push(here.moves[index]);
    this.path.push(here.next[index]);
    return beatsOf(here, index);
  }

  /** @param {number} ply */
  cut(ply) {
    this.moves.length = ply;
    this.path.length = ply + 1;
  }

  /** As far as the moves are legal. @param {Move[]} moves */
  replay(moves) {
    this.cut(0);
    for (const move of moves) {
      const index = this.here.moves.indexOf(move);
      if (index < 0) break;
      this.advance(index);
    }
    if (!this.ending) this.cut(this.moves.length - (this.moves.length % this.turn));
  }

  /** The player's move and the reply to it. Backing out of a plain maze erases the trail. @param {number} index */
  play(index) {
    this.setAside = [];
    if (this.follow && this.here.next[index] === this.path.at(-2)) {
      const beats = beatsOf(this.here, index);
      this.cut(this.moves.length - 1);
      return beats;
    }
    const beats = this.advance(index);
    if (this.turn === 1 || this.ending) return beats;
    // A beaten opponent has a toughest move, which comes first, and otherwise plays the best.
    return [...beats, ...this.advance(this.isWinning(this.moves.length) ? 0 : this.here.moves.length - 1)];
  }

  /** @param {Move} move */
  choose(move) {
    const index = this.here.moves.indexOf(move);
    if (index >= 0 && !this.ending) this.show({ from: this.here.placing, beats: this.play(index) });
  }

  /** @param {Direction} direction */
  step(direction) {
    this.choose(this.here.moves[this.here.steps[direction]]);
  }

  /** Takes the short way that ends nearest to a point, so a finger may be a cell off. @param {number} x @param {number} y @param {number} reach */
  lead(x, y, reach) {
    const board = /** @type {Board} */ (this.puzzle.board);
    const gap = (/** @type {Position} */ { placing }) => Math.hypot(place(board, placing[0]).col + 0.5 - x, place(board, placing[0]).row + 0.5 - y);
    /** @type {Map<Position, number[]>} */
    const ways = new Map([[this.here, []]]);
    let best = { cost: gap(this.here), gap: Infinity, way: /** @type {number[]} */ ([]) };
    for (const [position, way] of ways) {
      const cost = gap(position) + STEP_COST * way.length;
      if (cost < best.cost) best = { cost, gap: gap(position), way };
      if (way.length < reach) position.next.forEach((next, index) => ways.has(next) || ways.set(next, [...way, index]));
    }
    if (best.gap > reach / 2) return;
    best.way.forEach((index) => this.play(index));
    this.show();
  }

  checkpoint() {
    const moves = [...this.moves];
    return () => {
      this.replay(moves);
      this.show();
    };
  }

  /** @param {number} ply */
  goBack(ply) {
    this.setAside = [...this.setAside.slice(1 - MOST_SET_ASIDE), [ply, [...this.moves]]];
    this.cut(ply);
    this.show();
  }

  /** The game that Undo brings back, if the latest thing done was to cut it short. */
  get restorable() {
    const [ply, moves] = this.setAside.at(-1) ?? [];
    return ply === this.moves.length && moves && this.moves.every((move, index) => move === moves[index]) ? moves : undefined;
  }

  undo() {
    const { restorable } = this;
    if (restorable) {
      this.setAside.pop();
      this.replay(restorable);
    } else {
      this.cut(Math.floor((this.moves.length - 1) / this.turn) * this.turn);
    }
    this.show();
  }

  hint() {
    const { moves, next, placing } = this.here;
    if (!this.isWinning(this.moves.length)) return this.present(this.loss("No move wins here", ""));
    const wins = next.map(({ win }) => win || Infinity);
    const hint = moves[wins.indexOf(Math.min(...wins))];
    const advice = this.puzzle.board && hint === placing[0] ? "Try waiting." : `Try ${nameOf(this.puzzle.board, hint)}.`;
    this.present({ headline: "Hint", detail: advice }, { hint });
  }

  /** @param {Scene["motion"]} [motion] */
  show(motion) {
    const { ending, puzzle } = this;
    const isWon = ending && this.here.win === 1;
    remember(`game:${puzzle.id}`, JSON.stringify([this.moves, this.setAside, Boolean(ending)]));
    if (isWon) this.ways.solved();
    this.present(isWon ? this.win(ending[1]) : ending ? this.loss(...ending) : this.prompt(), { motion });
  }

  /** @param {Parameters<import("./screen.js").Screen["show"]>[1]} message @param {Partial<Scene>} more */
  present(message, more = {}) {
    const { moves, here, puzzle } = this;
    const isOn = !this.ending;
    const wait = { label: "Wait", keys: ["w", "."], run: isOn && (() => this.choose(here.placing[0])) };
    this.screen.show({ moves, placing: here.placing, offered: isOn ? here.moves : [], steps: here.steps.map((index) => here.moves[index]), ...more }, message, [
      { label: "Undo", keys: ["u", "z", "backspace"], repeats: true, run: (moves.length > 0 || Boolean(this.restorable)) && (() => this.undo()) },
      ...(puzzle.board && this.turn > 1 ? [wait] : []),
      { label: "Hint", keys: ["h"], run: isOn && (() => this.hint()) },
      { label: "Restart", keys: ["r"], run: moves.length > 0 && (() => this.goBack(0)) },
      { label: isSolved(puzzle) ? "Lesson" : "Give up", run: this.ways.teach },
    ]);
  }

  prompt() {
    const { puzzle, moves, turn } = this;
    const ply = moves.length;
    const left = (puzzle.turnLimit ?? Infinity) - ply;
    const clock = left < 100 ? ` ${count(Math.ceil(left / 2), "move")} left.` : "";
    if (ply === 0) {
      const how = !puzzle.board ? "" : this.follow ? " Swipe, or drag the mouse." : " Swipe, or tap a dot.";
      const restart = this.restorable ? " Undo brings your last game back." : "";
      if (!puzzle.canWin) return { headline: "There is no win here", detail: `The ${puzzle.sides[0]} cannot win this one. You may still try.` };
      return { headline: "Your move", detail: puzzle.goal + how + clock + restart };
    }
    if (puzzle.board) return { headline: "Your move", detail: `${count(ply / turn, puzzle.moveNoun)} so far.${clock}` };
    const picked = (/** @type {number} */ ply) => `picked ${moves[ply]}, total ${sum(moves.slice(0, ply + 1))}.`;
    return { headline: "Your move", detail: `You ${picked(ply - 2)} The other player ${picked(ply - 1)}` };
  }

  /** @param {string} detail */
  win(detail) {
    const [made, fewest] = [this.moves.length, this.path[0].win - 1].map((plies) => Math.ceil(plies / this.turn));
    const best = made > fewest ? `The best is ${fewest}.` : `That is the best: ${fewest}.`;
    return { headline: `Solved in ${count(made, this.puzzle.moveNoun)}`, detail: `${detail} ${best}`, choices: [this.ways.onwards()] };
  }

  /** @param {string} headline @param {string} detail */
  loss(headline, detail) {
    const { puzzle, moves, turn } = this;
    const slip = moves.findIndex((_, ply) => this.isWinning(ply) && !this.isWinning(ply + 1));
    if (slip < 0) return { headline, detail: `${detail} This puzzle has no win.`.trim(), isLost: true, choices: [this.ways.onwards()] };
    const isWait = moves[slip] === this.path[slip].placing[0];
    const deed = !puzzle.board ? `picked ${moves[slip]}` : `${isWait ? "waited on" : "went to"} ${nameOf(puzzle.board, moves[slip])}`;
    const why = `The win was lost on turn ${slip / turn + 1}, when you ${deed}.`;
    return { headline, detail: `${detail} ${why}`.trim(), isLost: true, choices: [{ label: "Go back there", isMain: true, run: () => this.goBack(slip) }] };
  }
}
