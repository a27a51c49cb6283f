// Small things that the browser remembers.

/** @type {Map<string, string>} Where a browser refuses storage, they last as long as the page. */
const known = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    if (!known.has(name)) known.set(name, localStorage.getItem(`quinta-${name}`) ?? "");
  } catch (error) {
    console.warn(error);
  }
  return known.get(name) ?? "";
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  known.set(name, value);
  try {
    localStorage.setItem(`quinta-${name}`, value);
  } catch (error) {
    console.warn(error);
  }
}

/** The edge that row 1 lies on. */
export const rows = () => (recall("rows") === "top" ? "top" : "bottom");
