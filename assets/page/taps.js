// Every tap passes through here before a control gets it.

/** A tap this soon after the last, and this near to it, is the second half of a double tap. */
const DOUBLE_TAP = { ms: 400, px: 24 };

/** @type {{ time: number, x: number, y: number, repeats?: string, move?: string }} */
let lastTap = { time: -Infinity, x: 0, y: 0 };

/** @param {MouseEvent} event */
export function guardTap(event) {
  const control = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("a, button"));
  const { repeats, move } = control?.dataset ?? {};
  const isKey = event.detail === 0;
  const isNear = event.timeStamp - lastTap.time < DOUBLE_TAP.ms && Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP.px;
  const isOnNeighbour = move && lastTap.move && move !== lastTap.move;
  if (!isKey && isNear && !isOnNeighbour && !(repeats && repeats === lastTap.repeats)) {
    event.stopPropagation();
    return event.preventDefault();
  }
  if (!isKey) lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY, repeats, move };
  // In an iframe's srcdoc, a link would be taken as one to the page around it.
  const address = control?.getAttribute("href");
  if (address) {
    event.preventDefault();
    location.hash = address;
  }
}
