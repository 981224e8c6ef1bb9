// Making elements, and a little English.

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Strings among the children stay text.
 * @param {string} tag With "svg:" before it for a shape.
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = tag.startsWith("svg:") ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4)) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** One of the pictures that the export has defined. @param {string} id @param {Record<string, string | number>} attributes */
export const use = (id, attributes = {}) => make("svg:use", { href: `#${id}`, ...attributes });

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {Move[]} picks */
export const sum = (picks) => picks.reduce((total, pick) => total + pick, 0);
