// Walks a lesson. At a question the pupil chooses on the board, and nothing shows the answer.

import { nameOf, place } from "./cells.js";
import { recall, remember } from "./storage.js";

export class Lesson {
  /** @param {Puzzle} puzzle @param {Placing} start @param {import("./screen.js").Screen} screen @param {() => void} leave */
  constructor(puzzle, start, screen, leave) {
    this.puzzle = puzzle;
    this.start = start;
    this.screen = screen;
    this.leave = leave;
    /** From the start to the node on show. */
    this.way = [puzzle.lesson[0]];
    /** The quiz whose answer has been asked for. @type {LessonNode | undefined} */
    this.answered = undefined;
    for (const move of (recall(`lesson:${puzzle.id}`) ?? "").split(" ").slice(1)) {
      const child = this.childrenOf(this.node).find((other) => other.move === Number(move));
      if (!child) break;
      this.way.push(child);
    }
  }

  get node() {
    return this.way[this.way.length - 1];
  }

  /** @param {LessonNode} node */
  childrenOf(node) {
    return node.children.map((index) => this.puzzle.lesson[index]);
  }

  /** @param {LessonNode[]} way */
  placingAfter(way) {
    return way.flatMap(({ beats }) => beats).at(-1)?.slice(0, this.start.length) ?? this.start;
  }

  /** How far along the way the innermost variation forks off, or -1 on the main line. */
  get fork() {
    return this.way.map((node, index) => index > 0 && this.childrenOf(this.way[index - 1])[0] !== node).lastIndexOf(true);
  }

  /** @param {LessonNode} child */
  enter(child) {
    const from = this.placingAfter(this.way);
    this.way.push(child);
    this.show("", { from, beats: child.beats });
  }

  /** @param {number} length */
  goBack(length, remark = "") {
    this.way.length = length;
    this.show(remark);
  }

  /** @param {Move} move */
  choose(move) {
    const { question } = this.node;
    const child = this.childrenOf(this.node).find((other) => other.move === move);
    if (child) return this.enter(child);
    if (!question?.moves.includes(move)) return;
    const name = this.puzzle.board ? nameOf(this.puzzle.board, move) : `Picking ${move}`;
    this.show(question.winning.includes(move) ? `${name} works too, but the lesson has another in mind.` : `${name} is not it. Try again.`);
  }

  /** Takes the nearest move that lies that way. @param {Direction} direction */
  step(direction) {
    const { board, sides } = this.puzzle;
    if (!board) return;
    const from = place(board, this.placingAfter(this.way)[(this.way.length - 1) % sides.length]);
    const [across, down] = [[1, 0], [0, 1], [-1, 0], [0, -1]][direction];
    const ahead = (/** @type {Move} */ move) => (place(board, move).col - from.col) * across + (place(board, move).row - from.row) * down;
    const isInLine = (/** @type {Move} */ move) => (across ? place(board, move).row === from.row : place(board, move).col === from.col);
    const [move] = (this.node.question?.moves ?? []).filter((move) => isInLine(move) && ahead(move) > 0).sort((a, b) => ahead(a) - ahead(b));
    if (move !== undefined) this.choose(move);
  }

  /** Goes on to the next comment, question or fork, or to the end of the line. */
  skip() {
    do this.way.push(this.childrenOf(this.node)[0]);
    while (this.node.children.length === 1 && !this.node.prose && !this.node.quiz && !this.node.question && this.node.drawings.length === 0);
    this.show();
  }

  /** @param {Scene["motion"]} [motion] */
  show(remark = "", motion) {
    const { node, way, fork } = this;
    const children = this.childrenOf(node);
    const isHeld = node.quiz !== null && this.answered !== node;
    const question = children.length > 0 ? node.question : null;
    const goesOn = children.length > 0 && !question && !isHeld;
    const returns = children.length === 0 && fork > 0 && !isHeld;

    const end = children.length > 0 || isHeld ? "" : returns ? "Forward goes back to where this line began." : "That is the end of the lesson.";
    const detail = [remark, ...(isHeld ? [node.quiz] : [node.prose]), end].filter(Boolean).join("\n");
    const branches = children.length > 1 ? children.map((child) => ({ label: child.name, run: () => this.enter(child) })) : [];
    const answer = () => {
      this.answered = node;
      if (isHeld) this.show();
      else this.enter(children[0]);
    };
    const choices = question || isHeld ? [{ label: "Show the answer", run: answer }] : branches;
    const forward = goesOn ? () => this.enter(children[0]) : returns && (() => this.goBack(fork, "Back at the fork."));

    const moves = way.slice(1).map(({ move }) => move);
    remember(`lesson:${this.puzzle.id}`, ["at", ...moves].join(" "));
    const scene = { moves, placing: this.placingAfter(way), offered: question?.moves ?? [], drawings: isHeld ? [] : node.drawings, motion };
    const headline = question ? "Your choice" : isHeld ? "Question" : node.quiz === null ? node.name || "Lesson" : "Answer";
    this.screen.show(scene, { headline, detail, choices }, [
      { label: "Back", keys: ["arrowleft", "backspace"], repeats: true, run: way.length > 1 && (() => this.goBack(way.length - 1)) },
      { label: "Forward", keys: ["arrowright"], repeats: true, run: forward, isMain: true },
      { label: "Next comment", keys: ["c"], run: goesOn && (() => this.skip()) },
      { label: "My game", keys: ["u", "escape"], run: this.leave },
    ]);
  }
}
