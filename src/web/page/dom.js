// Finding and making elements. Text reaches the page only as text nodes.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`#${id} is missing, or is no ${kind.name}`);
}

/** @param {string} id */
export const part = (id) => element(id, HTMLElement);

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} made
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Leaves equal text alone, which a screen reader would announce again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus, and take a press that an action
 * still on its way will make valid.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  part(id).ariaDisabled = `${!isEnabled}`;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onPress(id, action) {
  part(id).addEventListener("click", action);
}

/** @param {string} id */
export const list = (id) => element(id, HTMLSelectElement);

/** @param {string} id */
export const input = (id) => element(id, HTMLInputElement);

/** @param {string} id */
export const dialog = (id) => element(id, HTMLDialogElement);

/** @type {(attributes: Attributes, action: () => void, ...children: (Node | string)[]) => HTMLElement} */
export function button(attributes, action, ...children) {
  const made = html("button", attributes, ...children);
  made.addEventListener("click", action);
  return made;
}

/** @type {Map<string, string>} */
const sources = new Map();

/**
 * Keeps the keyboard's focus on the button in the same place. Tells whether anything changed.
 * @param {string} id
 * @param {Node[]} children
 * @param {unknown} source What they show. While it is the same the old ones stay, since a button
 *   that is replaced under the finger loses its press.
 */
export function refill(id, children, source) {
  const text = JSON.stringify(source);
  if (sources.get(id) === text) return false;
  sources.set(id, text);
  const buttons = () => [...part(id).querySelectorAll("button")];
  const focused = buttons().findIndex((it) => it === document.activeElement);
  part(id).replaceChildren(...children);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
  return true;
}
