// Walks the positions that Pounce worked out. It knows how to draw a move, but no rules.

/** @typedef {{ win: number, moves: Move[], next: number[], ending?: [string, string] }} Position */
/** @typedef {{ moves: Move[], offered?: Move[], hint?: Move, drawings?: [Move, Move][] }} Scene */
/** @typedef {[label: string, run: (() => void) | false, isMain?: boolean]} Action */

const REPLY_PAUSE = 280;
const SVG = "http://www.w3.org/2000/svg";

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Pack} */
const pack = JSON.parse($("pack").textContent ?? "");

/**
 * Strings among the children stay text.
 * @param {string} tag With "svg:" before it for a shape.
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes = {}, ...children) {
  const element = tag.startsWith("svg:") ? document.createElementNS(SVG, tag.slice(4)) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {number} number @param {string} noun */
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// Progress. Where there is no storage it lasts until the page is closed.

const solved = new Set();

/** @param {Puzzle} puzzle */
function isSolved(puzzle) {
  try {
    return solved.has(puzzle.id) || localStorage.getItem(`pounce:${puzzle.id}`) !== null;
  } catch {
    return false;
  }
}

/** @param {Puzzle} puzzle */
function markSolved(puzzle) {
  solved.add(puzzle.id);
  try {
    localStorage.setItem(`pounce:${puzzle.id}`, "solved");
  } catch {
    // The set above has it.
  }
}

// Drawing.

/** @param {Board} board @param {Move} cell */
const place = (board, cell) => ({ row: Math.floor(cell / board.cols), col: cell % board.cols });
/** @param {number} col @returns {string} */
const letters = (col) => (col < 26 ? "" : letters(Math.floor(col / 26) - 1)) + String.fromCharCode(97 + (col % 26));
/** @param {Puzzle} puzzle @param {Move} move */
const nameOf = ({ board }, move) => (board ? letters(place(board, move).col) + (place(board, move).row + 1) : String(move));
/** @param {Board} board @param {string} symbol */
const cellsWith = (board, symbol) => [...board.ground].flatMap((other, cell) => (other === symbol ? [cell] : []));

/** @param {string} piece @param {{ row: number, col: number }} at */
const art = (piece, { row, col }) =>
  make("svg:use", { href: `#art-${piece}`, transform: `translate(${col + 0.11} ${row + 0.11}) scale(.0078)` });

/** The floor, the walls and the cheeses, a unit a cell. @param {Board} board */
function ground(board) {
  const [cols, rows] = [board.cols, board.ground.length / board.cols];
  const lines = Array.from({ length: Math.max(rows, cols) }, (_, at) => `M${at} 0V${rows}M0 ${at}H${cols}`);
  const walls = cellsWith(board, "#").map((cell) => `M${place(board, cell).col} ${place(board, cell).row}h1v1h-1z`);
  return make(
    "svg:svg",
    { class: "whole", viewBox: `0 0 ${cols} ${rows}`, "aria-hidden": "true" },
    make("svg:rect", { class: "floor", width: cols, height: rows }),
    make("svg:path", { class: "grid", d: lines.join("") }),
    make("svg:path", { class: "walls", d: walls.join("") }),
    ...cellsWith(board, "F").map((cell) => art("cheese", place(board, cell))),
  );
}

/** @param {Board} board @param {[Move, Move]} ends */
function drawing(board, [from, to]) {
  const [a, b] = [place(board, from), place(board, to)];
  if (from === to) return make("svg:circle", { class: "drawing", cx: a.col + 0.5, cy: a.row + 0.5, r: 0.42 });
  const [across, down] = [b.col - a.col, b.row - a.row];
  const transform = `translate(${a.col + 0.5} ${a.row + 0.5}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  return make("svg:path", { class: "drawing", transform, d: `M.35 0H${Math.hypot(across, down)}m-.2-.16l.2.16l-.2.16` });
}

/**
 * Puts a board on the stage, and returns what draws a scene on it. The pieces stay, so that they glide.
 * @param {Puzzle} puzzle @param {Board} board @param {(move: Move) => void} choose
 * @returns {(scene: Scene) => void}
 */
function boardView(puzzle, board, choose) {
  const [cols, rows, sides] = [board.cols, board.ground.length / board.cols, puzzle.sides.length];
  const [floor, marks] = [ground(board), make("svg:g")];
  const labels = [...board.ground].flatMap((_, cell) => {
    const { row, col } = place(board, cell);
    const isLabelled = (row === 0 || col === 0) && Math.max(rows, cols) <= 12;
    return isLabelled ? [make("svg:text", { class: "label", x: col + 0.05, y: row + 0.22 }, nameOf(puzzle, cell))] : [];
  });
  floor.append(...labels, marks);
  const pieces = puzzle.sides.map((side) => make("svg:svg", { role: "img", viewBox: "0 0 1 1" }, art(side, { row: 0, col: 0 })));
  const stage = make("div", { class: sides === 1 ? "board traced" : "board", style: `--rows:${rows};--cols:${cols}` }, floor, ...pieces);
  $("stage").replaceChildren(stage);
  /** @param {Move} cell */
  const style = (cell) => `--row:${place(board, cell).row};--col:${place(board, cell).col}`;

  /** @type {Scene} */
  let shown = { moves: [] };
  /** A finger may skip cells, so the mouse follows it along a row or a column. @param {PointerEvent} event */
  const trace = (event) => {
    const box = stage.getBoundingClientRect();
    const col = Math.floor(((event.clientX - box.left) / box.width) * cols);
    const row = Math.floor(((event.clientY - box.top) / box.height) * rows);
    while (event.buttons) {
      const here = shown.moves.at(-1) ?? board.starts[0];
      const [down, across] = [row - place(board, here).row, col - place(board, here).col];
      const step = here + Math.sign(down) * cols + Math.sign(across);
      if ((down && across) || !shown.offered?.includes(step)) return;
      choose(step);
    }
  };
  if (sides === 1) stage.onpointermove = trace;

  return (scene) => {
    shown = scene;
    const paths = board.starts.map((start, side) => [start, ...scene.moves.filter((_, ply) => ply % sides === side)]);
    const cells = paths.map((path) => path[path.length - 1]);
    pieces.forEach((piece, side) => {
      piece.setAttribute("style", style(cells[side]));
      piece.setAttribute("class", side === 0 && cells[0] === cells[1] ? "piece caught" : "piece");
      piece.setAttribute("aria-label", `${capitalised(puzzle.sides[side])} on ${nameOf(puzzle, cells[side])}`);
    });
    const points = paths[0].map((cell) => `${place(board, cell).col + 0.5},${place(board, cell).row + 0.5}`);
    const latest = paths[1]?.length > 1 ? paths[1].slice(-2).map((cell) => place(board, cell)) : [];
    marks.replaceChildren(
      ...(sides === 1 ? [make("svg:polyline", { class: "trail", points: points.join(" ") })] : []),
      ...latest.map(({ row, col }) => make("svg:rect", { class: "last", x: col, y: row, width: 1, height: 1 })),
      ...(scene.drawings ?? []).map((ends) => drawing(board, ends)),
    );
    stage.querySelectorAll("button").forEach((button) => button.remove());
    for (const move of scene.offered ?? []) {
      const notes = [move === cells[0] ? ["stay"] : [], move === scene.hint ? ["hint"] : []].flat();
      const name = [nameOf(puzzle, move), ...notes].join(", ");
      const button = make("button", { class: notes.join(" "), style: style(move), "aria-label": name, "data-move": move });
      button.onclick = () => choose(move);
      stage.append(button);
    }
  };
}

/** @param {Cards} cards @param {(move: Move) => void} choose @returns {(scene: Scene) => void} */
function cardsView({ pool, target, reuse }, choose) {
  return ({ moves, offered = [], hint, drawings = [] }) => {
    const used = reuse ? [] : [...moves];
    const buttons = pool.map((number) => {
      const isTaken = used.includes(number) && used.splice(used.indexOf(number), 1).length > 0;
      const looks = [isTaken && "taken", number === hint && !isTaken && "hint", drawings.some(([at]) => at === number) && "circled"];
      const button = make("button", { class: looks.filter(Boolean).join(" "), "data-move": number }, String(number));
      button.toggleAttribute("disabled", isTaken || !offered.includes(number));
      if (isTaken) button.setAttribute("aria-hidden", "true");
      button.onclick = () => choose(number);
      return button;
    });
    const picks = moves.map((number) => make("span", { style: `width:${(100 * number) / Math.max(target, 1)}%` }, String(number)));
    $("stage").replaceChildren(
      make("div", { class: "cards" }, ...buttons),
      make("div", { class: "track", "aria-hidden": "true" }, ...picks),
      make("p", { class: "total" }, `Total ${moves.reduce((sum, number) => sum + number, 0)} of ${target}`),
    );
  };
}

/** @param {string} headline @param {string} detail */
function say(headline, detail, isLost = false) {
  $("headline").textContent = headline;
  $("detail").textContent = detail;
  $("status").className = isLost ? "lost" : "";
}

/** A button that stays keeps the keyboard. @param {HTMLElement} row @param {Action[]} actions */
function offer(row, actions) {
  const focused = row.contains(document.activeElement) ? document.activeElement?.textContent : null;
  const buttons = actions.map(([label, run, isMain]) => {
    const button = make("button", { class: isMain ? "main" : "" }, label);
    button.toggleAttribute("disabled", !run);
    button.onclick = run || null;
    return button;
  });
  row.replaceChildren(...buttons);
  if (focused) (buttons.find((button) => button.textContent === focused) ?? buttons[0])?.focus();
}

// Playing.

/** @param {string} packed @returns {Promise<[start: number, positions: Position[]]>} */
async function unpack(packed) {
  const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  /** @type {Graph} */
  const graph = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  let [edge, target] = [0, 0];
  const positions = graph.sets.map((set, index) => {
    const moves = graph.moveSets[set] ?? [];
    return { win: graph.wins[index], moves, next: moves.map(() => (target += graph.edges[edge++])), ending: graph.endings[~set] };
  });
  return [graph.start, positions];
}

class Game {
  /** @param {Puzzle} puzzle @param {[number, Position[]]} graph */
  constructor(puzzle, [start, positions]) {
    this.puzzle = puzzle;
    this.positions = positions;
    /** The position at each ply. */
    this.path = [positions[start]];
    /** @type {Move[]} */
    this.moves = [];
    /** The way through the lesson, while that is on show. @type {LessonNode[]} */
    this.lesson = [];
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
    this.hadKeyboard = false;
    const choose = this.choose.bind(this);
    this.draw = puzzle.board ? boardView(puzzle, puzzle.board, choose) : cardsView(/** @type {Cards} */ (puzzle.cards), choose);
  }

  get here() {
    return this.path[this.moves.length];
  }

  get isPlayersTurn() {
    return this.moves.length % this.puzzle.sides.length === 0;
  }

  /** Whether the player could still win in time at a ply. @param {number} ply */
  isWinning(ply) {
    const { win } = this.path[ply];
    return win > 0 && ply + win - 1 <= (this.puzzle.turnLimit ?? Infinity);
  }

  /** @returns {[string, string] | undefined} */
  get ending() {
    const [ply, { turnLimit, sides }] = [this.moves.length, this.puzzle];
    if (this.here.ending) return this.here.ending;
    if (ply === turnLimit) return ["Out of time", `The limit is ${turnLimit} plies, counting both sides.`];
    const first = this.path.indexOf(this.here);
    const isBlocked = sides.length > 1 && this.isPlayersTurn && first < ply && this.here.win === 0;
    return isBlocked ? ["Blocked", `The position repeats, and the ${sides[1]} can keep that up for ever.`] : undefined;
  }

  /** @param {number} index */
  play(index) {
    const { moves, next } = this.here;
    this.moves.push(moves[index]);
    this.path.push(this.positions[next[index]]);
    this.show();
  }

  /** @param {Move} move */
  choose(move) {
    const index = this.here.moves.indexOf(move);
    if (index >= 0 && this.isPlayersTurn && !this.ending && this.lesson.length === 0) this.play(index);
  }

  /** @param {number} ply */
  goBack(ply) {
    [this.moves.length, this.path.length, this.lesson.length] = [ply, ply + 1, 0];
    this.show();
  }

  hint() {
    const wins = this.here.next.map((next) => this.positions[next].win || Infinity);
    const move = this.here.moves[wins.indexOf(Math.min(...wins))];
    if (!this.isWinning(this.moves.length)) return this.showLoss("No move wins here", "");
    this.show(move);
    say("Hint", `Try ${nameOf(this.puzzle, move)}.`);
  }

  /** @param {Move} [hint] */
  show(hint) {
    clearTimeout(this.timer);
    const { moves, ending, isPlayersTurn } = this;
    this.hadKeyboard = $("stage").contains(document.activeElement) || (this.hadKeyboard && document.activeElement === document.body);
    this.draw({ moves, offered: isPlayersTurn && !ending ? this.here.moves : [], hint });
    $("forks").replaceChildren();
    if (ending && this.here.win === 1) {
      this.showWin(ending[1]);
    } else if (ending) {
      this.showLoss(...ending);
    } else {
      this.showTurn();
    }
    /** @type {HTMLElement | null} */
    const next = document.querySelector(ending ? "#actions button" : "#stage .stay") ?? document.querySelector("#stage button:enabled");
    if (this.hadKeyboard) next?.focus({ preventScroll: true });
  }

  showTurn() {
    const { puzzle, moves, isPlayersTurn } = this;
    const [ply, turn] = [moves.length, puzzle.sides.length];
    const how = !puzzle.board ? "Pick a number." : turn === 1 ? "Tap a dot, or trace the way." : "Tap a dot, or tap the mouse to stay.";
    const clock = puzzle.turnLimit !== null && puzzle.turnLimit - ply < 100 ? ` ${count(Math.ceil((puzzle.turnLimit - ply) / 2), "move")} left.` : "";
    if (!isPlayersTurn) {
      // A beaten opponent has a toughest move, which comes first, and otherwise plays the best.
      const reply = this.isWinning(ply) ? 0 : this.here.moves.length - 1;
      this.timer = setTimeout(() => this.play(reply), REPLY_PAUSE);
    } else if (ply === 0) {
      const question = puzzle.canWin ? puzzle.notes : `The ${puzzle.sides[0]} cannot win this one. You may still try.`;
      say(puzzle.canWin ? "Your move" : "There is no win here", `${question}\n${how}${clock}`.trim());
    } else {
      const [latest, before] = [moves[ply - 1], moves[ply - 3] ?? puzzle.board?.starts[1]];
      const deed = !puzzle.board ? "picked" : latest === before ? "stayed on" : "went to";
      say("Your move", turn === 1 ? `${count(ply, "step")} so far.` : `The ${puzzle.sides[1]} ${deed} ${nameOf(puzzle, latest)}.${clock}`);
    }
    offer($("actions"), [
      ["Undo", ply > 0 && (() => this.goBack(Math.floor((ply - 1) / turn) * turn))],
      ["Restart", ply > 0 && (() => this.goBack(0))],
      ["Hint", isPlayersTurn && (() => this.hint())],
      [isSolved(puzzle) ? "Lesson" : "Give up", () => this.teach([puzzle.lesson[0]])],
    ]);
  }

  /** @param {string} detail */
  showWin(detail) {
    const { puzzle, moves } = this;
    const [made, fewest] = [moves.length, this.path[0].win - 1].map((plies) => Math.ceil(plies / puzzle.sides.length));
    markSolved(puzzle);
    say(`Solved in ${count(made, puzzle.moveNoun)}`, made > fewest ? `${detail} It can be done in ${fewest}.` : detail);
    offer($("actions"), [this.onwards(), ["Lesson", () => this.teach([puzzle.lesson[0]])], ["Restart", () => this.goBack(0)]]);
  }

  /** @param {string} headline @param {string} detail */
  showLoss(headline, detail) {
    const { puzzle, moves } = this;
    const turn = puzzle.sides.length;
    const slip = moves.findIndex((_, ply) => this.isWinning(ply) && !this.isWinning(ply + 1));
    const why = slip < 0 ? "This puzzle has no win." : `The win was lost at your ${puzzle.moveNoun} ${slip / turn + 1}, ${nameOf(puzzle, moves[slip])}.`;
    say(headline, `${detail} ${why}`.trim(), true);
    offer($("actions"), [
      slip < 0 ? this.onwards() : ["Go back there", () => this.goBack(slip), true],
      ["Undo", moves.length > 0 && (() => this.goBack(Math.floor((moves.length - 1) / turn) * turn))],
      ["Restart", () => this.goBack(0)],
      ["Give up", () => this.teach([puzzle.lesson[0]])],
    ]);
  }

  /** @returns {Action} */
  onwards() {
    const number = pack.puzzles.indexOf(this.puzzle) + 2;
    const hasNext = number <= pack.puzzles.length;
    return [hasNext ? "Next puzzle" : "All puzzles", () => (location.hash = hasNext ? `#${number}` : ""), true];
  }

  /** @param {LessonNode[]} way */
  teach(way) {
    clearTimeout(this.timer);
    this.lesson = way;
    const node = way[way.length - 1];
    /** @type {Action[]} */
    const forks = node.children.map((index) => [this.puzzle.lesson[index].name, () => this.teach([...way, this.puzzle.lesson[index]])]);
    this.draw({ moves: way.slice(1).map(({ move }) => move), drawings: node.drawings });
    say(way.length === 1 ? "Lesson" : `Lesson: ${node.name}`, node.prose);
    offer($("forks"), forks.length > 1 ? forks : []);
    offer($("actions"), [
      ["Back", way.length > 1 && (() => this.teach(way.slice(0, -1)))],
      forks.length > 0 ? ["Forward", forks[0][1], true] : this.onwards(),
      ["Play it", () => this.goBack(0)],
    ]);
  }
}

// The list, the address and the keys.

/** @type {Game | undefined} */
let game;

/** @param {Puzzle} puzzle @param {number} index */
function listItem(puzzle, index) {
  const { board, surprises } = puzzle;
  const picture = board ? ground(board) : make("span", { "aria-hidden": "true" }, String(puzzle.cards?.target));
  picture.setAttribute("class", "picture");
  if (board) picture.append(...board.starts.map((cell, side) => art(puzzle.sides[side], place(board, cell))));
  const dots = surprises && surprises <= 6 ? "●".repeat(surprises) : `● × ${surprises}`;
  const difficulty = surprises ? make("span", { role: "img", "aria-label": `Difficulty ${surprises}` }, dots) : make("span");
  const remark = make("small", {}, difficulty, isSolved(puzzle) ? "Solved" : puzzle.canWin ? "" : "No win");
  return make("li", {}, make("a", { href: `#${index + 1}` }, picture, make("b", {}, `${index + 1}. `, make("bdi", {}, puzzle.title)), remark));
}

function showList() {
  const winnable = pack.puzzles.filter((puzzle) => puzzle.canWin);
  const open = winnable.filter((puzzle) => !isSolved(puzzle));
  const next = open[0] ?? pack.puzzles[0];
  $("title").textContent = pack.title;
  $("author").textContent = pack.author && `By ${pack.author}`;
  $("progress").textContent = `${winnable.length - open.length} of ${winnable.length} solved.`;
  $("puzzles").replaceChildren(...pack.puzzles.map(listItem));
  $("continue").textContent = `${open.length % winnable.length ? "Continue" : "Start"} with ${next.title}`;
  $("continue").setAttribute("href", `#${pack.puzzles.indexOf(next) + 1}`);
}

/** @param {Puzzle} puzzle @param {[number, Position[]]} graph */
function showGame(puzzle, graph) {
  const { board } = puzzle;
  /** @param {string} symbol */
  const named = (symbol) => (board ? cellsWith(board, symbol) : []).map((cell) => nameOf(puzzle, cell)).join(", ") || "none";
  $("name").textContent = `${pack.puzzles.indexOf(puzzle) + 1}. ${puzzle.title}`;
  $("rules").textContent = `${puzzle.rules} You are the ${puzzle.sides[0]}. Keys: the arrows and Enter; U undoes, R restarts and H hints.`;
  $("caption").textContent = puzzle.caption;
  $("layout").textContent = board && `The board runs from a1 to ${nameOf(puzzle, board.ground.length - 1)}. Cheese: ${named("F")}. Walls: ${named("#")}.`;
  game = new Game(puzzle, graph);
  game.show();
}

async function followAddress() {
  const address = location.hash;
  const puzzle = pack.puzzles[Number(address.slice(1)) - 1];
  clearTimeout(game?.timer);
  game = undefined;
  const graph = puzzle && (await unpack(puzzle.graph));
  if (address !== location.hash) return;
  if (puzzle) showGame(puzzle, graph);
  else showList();
  [$("list").hidden, $("game").hidden] = [Boolean(puzzle), !puzzle];
  $(puzzle ? "name" : "title").focus();
}

/** In a maze an arrow is a step. Elsewhere it goes to the nearest move in its direction. @param {number[]} way */
function steer([across, down]) {
  const buttons = /** @type {HTMLElement[]} */ ([...$("stage").querySelectorAll("button:enabled")]);
  const from = buttons.find((button) => button === document.activeElement) ?? $("stage").querySelector(".stay");
  const board = game?.puzzle.board;
  if (game && board && game.puzzle.sides.length === 1) return game.choose((game.moves.at(-1) ?? board.starts[0]) + down * board.cols + across);
  if (!from) return buttons[0]?.focus();
  /** @param {HTMLElement} button */
  const distance = (button) => {
    const [a, b] = [from, button].map((element) => element.getBoundingClientRect());
    const [ahead, aside] = [(b.x - a.x) * across + (b.y - a.y) * down, (b.x - a.x) * down + (b.y - a.y) * across];
    return ahead > 1 ? ahead + 9 * Math.abs(aside) : 1e9;
  };
  buttons.filter((button) => distance(button) < 1e9).sort((a, b) => distance(a) - distance(b))[0]?.focus();
}

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const BUTTONS = { u: "Undo", r: "Restart", h: "Hint", n: "Next puzzle", ArrowLeft: "Back", ArrowRight: "Forward" };

document.onkeydown = (event) => {
  if (!game || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = [...$("actions").querySelectorAll("button")].find(({ textContent }) => textContent === BUTTONS[event.key]);
  if (button) button.click();
  else if (event.key in ARROWS) steer(ARROWS[event.key]);
  else return;
  event.preventDefault();
};
$("show-rules").onclick = () => $("show-rules").setAttribute("aria-expanded", String(!$("rules").toggleAttribute("hidden")));
window.onhashchange = followAddress;
await followAddress();

export {};
