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

  /** The answer to its question, or else its first line. @param {LessonNode} node */
  mainAfter(node) {
    return this.childrenOf(node).find(({ move }) => move === node.question?.answer) ?? this.childrenOf(node)[0];
  }

  /** @param {LessonNode[]} way */
  placingAfter(way) {
    return way.flatMap(({ beats }) => beats).at(-1)?.slice(0, this.start.length) ?? this.start;
  }

  /** The cell of the piece that is to move. */
  get mover() {
    return this.placingAfter(this.way)[(this.way.length - 1) % this.puzzle.sides.length];
  }

  get isHeld() {
    return this.node.quiz !== null && this.answered !== this.node;
  }

  /** How far along the way the innermost variation forks off, or -1 on the main line. */
  get fork() {
    return this.way.map((node, index) => index > 0 && this.mainAfter(this.way[index - 1]) !== node).lastIndexOf(true);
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
    if (this.isHeld) return;
    const { question } = this.node;
    const child = this.childrenOf(this.node).find((other) => other.move === move);
    if (child) return this.enter(child);
    if (!question?.moves.includes(move)) return;
    const name = this.puzzle.board ? nameOf(this.puzzle.board, move) : `Picking ${move}`;
    this.show(question.winning.includes(move) ? `${name} works too, but the lesson has another in mind.` : `${name} is not it. Try again.`);
  }

  /** The mouse takes its step, and a cat the nearest move that lies that way. @param {Direction} direction */
  step(direction) {
    const { board, sides } = this.puzzle;
    const step = this.node.question?.steps[direction];
    if (typeof step === "number") return this.choose(step);
    if (!board || (this.way.length - 1) % sides.length === 0) return;
    const from = place(board, this.mover);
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
    const { node, way, fork, isHeld } = this;
    const children = this.childrenOf(node);
    const question = isHeld ? null : node.question;
    const goesOn = children.length > 0 && !question && !isHeld;
    const returns = children.length === 0 && fork > 0 && !isHeld;

    const end = children.length > 0 || isHeld ? "" : returns ? "Forward goes back to where this line began." : "That is the end of the lesson.";
    const detail = [remark, ...(isHeld ? [node.quiz] : [node.prose, question?.prompt]), end].filter(Boolean).join("\n");
    const branches = children.length > 1 ? children.map((child) => ({ label: child.name, run: () => this.enter(child) })) : [];
    const answer = () => {
      this.answered = node;
      if (isHeld) this.show();
      else this.enter(this.mainAfter(node));
    };
    // Whoever has answered a question may still want to see what the other moves lead to.
    const asked = way.at(-2);
    const others = asked?.question ? this.childrenOf(asked).filter((other) => other !== node && asked.question?.answer === node.move) : [];
    const instead = others.map((other) => ({ label: `Instead: ${other.name}`, run: () => (this.way.pop(), this.enter(other)) }));
    const choices = [...(question || isHeld ? [{ label: "Show the answer", run: answer }] : branches), ...instead];
    const forward = goesOn ? () => this.enter(children[0]) : returns && (() => this.goBack(fork, "Back at the fork."));

    const moves = way.slice(1).map(({ move }) => move);
    remember(`lesson:${this.puzzle.id}`, ["at", ...moves].join(" "));
    const scene = { moves, placing: this.placingAfter(way), offered: question?.moves ?? [], steps: question?.steps, mover: this.mover, drawings: isHeld ? [] : node.drawings, motion };
    const headline = question ? "Your choice" : isHeld ? "Question" : node.quiz === null ? node.name || "Lesson" : "Answer";
    this.screen.show(scene, { headline, detail, choices }, [
      { label: "Back", keys: ["arrowleft", "backspace"], repeats: true, run: way.length > 1 && (() => this.goBack(way.length - 1)) },
      { label: "Forward", keys: ["arrowright"], repeats: true, run: forward, isMain: true },
      { label: "Next comment", keys: ["c"], run: goesOn && (() => this.skip()) },
      { label: "My game", keys: ["u", "escape"], run: this.leave },
    ]);
  }
}
