// The bare board in SVG, one unit from line to line.

import { svg } from "./dom.js";
import { coordinates } from "./names.js";

/** @import { Size } from "./names.js" */

/** @param {Size} size The room for coordinates round the outer points, in units. */
export function margin({ width, height }) {
  return 0.25 + Math.max(width, height) / 40;
}

/** @param {Size} size */
export function viewBox(size) {
  const room = margin(size);
  return `${-0.5 - room} ${-0.5 - room} ${size.width + 2 * room} ${size.height + 2 * room}`;
}

/** @param {number} length */
const upTo = (length) => Array.from({ length }, (_, index) => index);

/** @param {Size} size */
function grid({ width, height }) {
  const columns = upTo(width).map((x) => `M${x} 0V${height - 1}`);
  const rows = upTo(height).map((y) => `M0 ${y}H${width - 1}`);
  return svg("path", { class: "grid", d: [...columns, ...rows].join("") });
}

/**
 * Four near the corners, the centre if there is one, and from 19x19 the middle of each side.
 * @param {Size} size
 */
function stars({ width, height }) {
  const shorter = Math.min(width, height);
  const inset = shorter < 13 ? 2 : 3;
  /** @param {number} side */
  const ends = (side) => (shorter < 9 ? [] : [inset, side - 1 - inset]);
  const [midX, midY] = [(width - 1) / 2, (height - 1) / 2];
  const corners = ends(width).flatMap((x) => ends(height).map((y) => [x, y]));
  const sides = [...ends(width).map((x) => [x, midY]), ...ends(height).map((y) => [midX, y])];
  return [...corners, [midX, midY], ...(shorter < 19 ? [] : sides)]
    .filter((point) => point.every(Number.isInteger))
    .map(([cx, cy]) => svg("circle", { class: "star", cx, cy, r: 0.09 }));
}

/** @param {Size} size */
function labels(size) {
  const offset = 0.42 + margin(size) / 2;
  /** @type {(x: number, y: number, text: string) => SVGElement} */
  const label = (x, y, text) =>
    svg("text", { class: "coordinate", x, y, "font-size": margin(size) * 0.54 }, text);
  /** @param {number} side */
  const edges = (side) => [-offset, side - 1 + offset];
  const columns = upTo(size.width).flatMap((x) =>
    edges(size.height).map((y) => label(x, y, coordinates(size, [x, 0])[0])),
  );
  const rows = upTo(size.height).flatMap((y) =>
    edges(size.width).map((x) => label(x, y, coordinates(size, [0, y])[1])),
  );
  return [...columns, ...rows];
}

/**
 * @param {SVGElement} canvas
 * @param {Size} size
 */
export function drawGoban(canvas, size) {
  const frame = svg("rect", { class: "frame", width: size.width - 1, height: size.height - 1 });
  canvas.setAttribute("viewBox", viewBox(size));
  canvas.replaceChildren(grid(size), frame, ...stars(size), ...labels(size));
}

/**
 * @param {Element} canvas Its `data-shape` has rows between slashes, with `o` for Black, `x` for
 *   White and `+` for a point that matters.
 */
export function drawLesson(canvas) {
  const rows = (canvas.getAttribute("data-shape") ?? "").split("/");
  const size = { width: rows[0].length, height: rows.length };
  /** @type {Record<string, {class: string, r: number}>} */
  const looks = {
    o: { class: "black", r: 0.45 },
    x: { class: "white", r: 0.45 },
    "+": { class: "key", r: 0.3 },
  };
  const stones = rows.flatMap((row, cy) =>
    [...row].flatMap((sign, cx) =>
      sign in looks ? svg("circle", { cx, cy, ...looks[sign] }) : [],
    ),
  );
  canvas.setAttribute("viewBox", `-0.6 -0.6 ${size.width + 0.2} ${size.height + 0.2}`);
  canvas.append(grid(size), ...stones);
}
