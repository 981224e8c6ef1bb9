/** What is wrong with the layout of the screen on show. It runs in the page. */
export function layoutFaults() {
  const boxes = [...document.querySelectorAll("header, .board, .cards, .track, .total, #message, #actions")].map((part) => ({ name: part.id || part.className, box: part.getBoundingClientRect() }));
  const faults = boxes.flatMap(({ name, box }, index) => {
    const isInView = box.left >= 0 && box.top >= 0 && box.right <= innerWidth + 0.5 && box.bottom <= innerHeight + 0.5 && box.height > 15;
    const overlaps = (/** @type {DOMRect} */ other) => Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 && Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1;
    return [...(isInView ? [] : [`${name} is out of view`]), ...boxes.slice(0, index).filter((other) => overlaps(other.box)).map((other) => `${name} overlaps ${other.name}`)];
  });
  // A lone button is in view, unless the rules were asked for. Any other choice is scrolled to.
  const message = document.querySelector("#message");
  const scrolling = document.querySelector("#rules[hidden]") ? "#choices:has(> * + *)" : "#choices";
  const scrolled = message?.scrollTop ?? 0;
  for (const control of document.querySelectorAll("#game :is(header, #stage, #choices, #actions) :is(a, button)")) {
    if (control.closest(scrolling)) control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const isHit = document.elementFromPoint(x + width / 2, y + height / 2)?.closest("a, button") === control;
    if (!isHit || control.scrollWidth > control.clientWidth + 1) faults.push(`${control.outerHTML} is covered or cut`);
  }
  message?.scrollTo(0, scrolled);
  const [detail, branches] = ["#detail", "#choices:has(> * + *)"].map((selector) => document.querySelector(selector)?.getBoundingClientRect());
  if (detail && branches && branches.top < detail.bottom) faults.push("the branches cover the text");
  return faults;
}
