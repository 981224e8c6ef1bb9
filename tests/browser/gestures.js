// Runs in the page: makes each move of a level by each gesture, and lists those that did something else.

/** @typedef {{ from: [number, number], best: string, moves: { name: string, to: [number, number], way: number | null }[] }} Turn */

/** @param {Turn[]} turns */
export function gestureFaults(turns) {
  const element = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const [stage, board] = [element("#stage"), element(".board")];
  const mouse = () => element("#stage [role=img][aria-label^=Mouse]").getAttribute("aria-label");
  const box = board.getBoundingClientRect();
  const width = box.width / Number(board.style.getPropertyValue("--cols"));
  const middle = (/** @type {number[]} */ [row, col]) => ({ clientX: box.x + (col + 0.5) * width, clientY: box.y + (row + 0.5) * width });

  /** @param {number[]} from @param {number[]} to */
  function slide(from, to) {
    /** @type {[string, number[]][]} */
    const events = [["pointerdown", from], ["pointermove", to], ["pointerup", to]];
    for (const [type, cell] of events) stage.dispatchEvent(new PointerEvent(type, { ...middle(cell), isPrimary: true, pointerType: "touch" }));
  }
  const tap = (/** @type {string} */ name) => element(`#stage button:is([aria-label="${name}"], [aria-label^="${name},"])`).click();

  const faults = [];
  for (const [made, { from, best, moves }] of turns.entries()) {
    const before = mouse();
    for (const { name, to, way } of moves) {
      const [down, across] = [[0, 1], [1, 0], [0, -1], [-1, 0]][way ?? 0];
      const steps = Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
      // A drag to the next cell is a swipe that way.
      const canBeDragged = steps > 1 || (steps === 1 && (way === null || (to[0] - from[0] === down && to[1] - from[1] === across)));
      const gestures = {
        tap: () => tap(name),
        swipe: way !== null && steps > 0 && (() => slide(from, [from[0] + 0.9 * down, from[1] + 0.9 * across])),
        drag: canBeDragged && (() => slide(from, to)),
      };
      for (const [kind, gesture] of Object.entries(gestures)) {
        if (!gesture) continue;
        gesture();
        const after = mouse();
        element("#actions button").click();
        if (after !== `Mouse on ${name}` || mouse() !== before) faults.push(`move ${made + 1}: a ${kind} to ${name} left the ${after}`);
        if (faults.length > 0) return faults;
      }
    }
    tap(best);
  }
  return faults;
}
