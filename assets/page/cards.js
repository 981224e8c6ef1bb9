// Draws a number game: its cards, its track and its total.

import { make, sum } from "./dom.js";

/** @param {HTMLElement} stage @param {Cards} cards @param {() => Player} player @returns {View} */
export function cardsView(stage, { pool, target, reuse }, player) {
  const across = pool.length <= 6 ? pool.length : Math.min(8, Math.ceil(Math.sqrt(2 * pool.length)));
  return {
    draw({ moves, offered, hint, drawings = [] }) {
      const used = reuse ? [] : [...moves];
      const buttons = pool.map((number) => {
        const isTaken = used.includes(number) && used.splice(used.indexOf(number), 1).length > 0;
        const looks = [isTaken && "taken", number === hint && !isTaken && "hint", drawings.some(([at]) => at === number) && "circled"];
        const button = make("button", { class: looks.filter(Boolean).join(" "), "data-move": number }, String(number));
        button.toggleAttribute("disabled", isTaken || !offered.includes(number));
        if (isTaken) button.setAttribute("aria-hidden", "true");
        button.onclick = () => player().choose(number);
        return button;
      });
      const picks = moves.map((number) => make("span", { style: `width:${(100 * number) / Math.max(target, 1)}%` }, String(number)));
      const hand = make("div", { class: "cards", style: `--across:${across}` }, ...buttons);
      const track = make("div", { class: "track", "aria-hidden": "true" }, ...picks);
      stage.replaceChildren(make("div", { class: "table" }, hand, track, make("p", { class: "total" }, `Total ${sum(moves)} of ${target}`)));
    },
    mark() {},
  };
}
