// The points of the board: a grid that takes taps and keys, and shows stones and marks.

import { element, html, part, svg } from "./dom.js";
import { drawGoban, margin, viewBox } from "./goban.js";
import { turnName } from "./names.js";
import { tell } from "./notice.js";
import { rows } from "./preferences.js";

/** @import { Point, View } from "./views.js" */
/**
 * Something shown on a point.
 * @typedef {object} Mark
 * @property {Point} point
 * @property {string} look Its classes in board.css.
 * @property {string} spoken What a screen reader says.
 * @property {string} [text] A point shows one text only: that of its last mark.
 * @property {number} [heat] From 0 to 1.
 * @property {boolean} [isAdvice] Whether it gives way to a line that is previewed.
 */

/** Between points that are fewer pixels apart, a finger first aims and then plays. */
const FINGER = 18;

export class Board {
  #grid = part("points");
  #victory = element("victory", SVGSVGElement);
  #size = { width: 0, height: 0 };
  /** @type {HTMLElement[][]} By row, then column. */
  #cells = [];
  /** @type {Point} The one point that Tab stops at. */
  #cursor = [0, 0];
  /** @type {HTMLElement | undefined} */
  #aimed;
  #rows = "";
  #isTouched = false;
  /** @type {Promise<unknown> | undefined} */
  #cursorOnItsWay;
  #onPlay;

  /** @param {(point: Point) => void} onPlay */
  constructor(onPlay) {
    this.#onPlay = onPlay;
    this.#grid.addEventListener("keydown", (event) => this.#press(event));
    this.#grid.addEventListener("pointerdown", ({ pointerType }) => {
      this.#isTouched = pointerType === "touch";
    });
    part("zoom").addEventListener("click", () => this.#zoom(part("zoom").ariaPressed !== "true"));
    new ResizeObserver(() => this.#offerZoom()).observe(part("table"));
  }

  /**
   * @param {View} view
   * @param {Mark[]} marks
   */
  draw(view, marks) {
    if (view.width !== this.#size.width || view.height !== this.#size.height) this.#build(view);
    if (this.#rows !== rows()) drawGoban(element("lines", SVGSVGElement), this.#size);
    this.#rows = rows();
    /** @type {Mark[][][]} */
    const marksAt = this.#cells.map((row) => row.map(() => []));
    for (const mark of [...stoneMarks(view), ...marks]) {
      marksAt[mark.point[1]][mark.point[0]].push(mark);
    }
    this.#cells.forEach((row, y) =>
      row.forEach((cell, x) => dress(cell, turnName(view, [x, y]), marksAt[y][x])),
    );
    if (view.outcome || view.awaits_reply || view.takes_point === false)
      delete this.#grid.dataset.turn;
    else this.#grid.dataset.turn = view.to_move;
    this.#strike(view.winning_line);
  }

  /**
   * Takes the focus now, and moves the cursor when the point is known. Enter waits for that.
   * @param {Promise<Point | undefined>} coming
   */
  async pointAt(coming) {
    this.#cells[this.#cursor[1]]?.[this.#cursor[0]]?.focus({ preventScroll: true });
    const way = (this.#cursorOnItsWay = coming.then(
      (point) => point && (this.#moveCursor(point), point),
    ));
    await way;
    if (this.#cursorOnItsWay === way) this.#cursorOnItsWay = undefined;
  }

  /** @param {Point} point Takes the focus too, if that is on the board. */
  #moveCursor([x, y]) {
    const cell = this.#cells[y]?.[x];
    if (!cell) return;
    this.#cells[this.#cursor[1]]?.[this.#cursor[0]]?.setAttribute("tabindex", "-1");
    this.#cursor = [x, y];
    cell.tabIndex = 0;
    if (this.#grid.contains(document.activeElement)) cell.focus();
  }

  /** @param {View} view */
  #build({ width, height }) {
    this.#size = { width, height };
    const { style } = part("board");
    style.setProperty("--columns", `${width}`);
    style.setProperty("--rows", `${height}`);
    style.setProperty("--margin", `${margin(this.#size)}`);
    this.#rows = "";
    this.#victory.setAttribute("viewBox", viewBox(this.#size));
    this.#cells = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => this.#makeCell([x, y])),
    );
    this.#grid.replaceChildren(...this.#cells.map((row) => html("div", { role: "row" }, ...row)));
    this.#moveCursor([Math.floor(width / 2), Math.floor(height / 2)]);
    this.#zoom(false);
    this.#offerZoom();
  }

  #offerZoom() {
    const points = Math.max(this.#size.width, this.#size.height) + 2 * margin(this.#size);
    part("zoom").hidden = part("table").clientWidth / points >= FINGER;
    if (part("zoom").hidden) this.#zoom(false);
  }

  /** @param {boolean} isZoomed */
  #zoom(isZoomed) {
    part("zoom").ariaPressed = `${isZoomed}`;
    part("table").classList.toggle("zoomed", isZoomed);
    const centre = this.#grid.querySelector(".last") ?? this.#grid.querySelector("[tabindex='0']");
    if (!isZoomed || !(centre instanceof HTMLElement)) return;
    const half = part("table").clientWidth / 2;
    part("table").scrollTo(centre.offsetLeft - half, centre.offsetTop - half);
  }

  /** @param {Point} point */
  #makeCell(point) {
    const cell = html("div", { role: "gridcell", tabindex: -1 });
    cell.addEventListener("click", ({ detail: clicks }) => {
      const wasAimed = cell === this.#aimed;
      const isDoubleClick = clicks > 1 && `${point}` === `${this.#cursor}`;
      this.#moveCursor(point);
      this.#aim(this.#isTouched && cell.offsetWidth < FINGER && !wasAimed ? cell : undefined);
      if (!this.#aimed && (!isDoubleClick || wasAimed)) this.#onPlay(point);
    });
    return cell;
  }

  /** @param {HTMLElement | undefined} cell */
  #aim(cell) {
    this.#aimed?.removeAttribute("aria-selected");
    this.#aimed = cell;
    cell?.setAttribute("aria-selected", "true");
    if (cell) tell(`${cell.ariaLabel?.replace(", empty", "")}. Tap it again to play.`);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [x, y] = this.#cursor;
    /** @type {Record<string, Point>} */
    const targets = {
      ArrowLeft: [x - 1, y],
      ArrowRight: [x + 1, y],
      ArrowUp: [x, y - 1],
      ArrowDown: [x, y + 1],
      Home: [0, y],
      End: [this.#size.width - 1, y],
      PageUp: [x, 0],
      PageDown: [x, this.#size.height - 1],
    };
    if (event.key in targets) this.#moveCursor(targets[event.key]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!this.#cursorOnItsWay) this.#onPlay(this.#cursor);
    else this.#cursorOnItsWay.then((point) => point && this.#onPlay(this.#cursor));
    event.preventDefault();
  }

  /** @param {Point[]} row */
  #strike(row) {
    // Drawing it again would replay its animation.
    if (this.#victory.dataset.row === `${row}`) return;
    this.#victory.dataset.row = `${row}`;
    this.#victory.replaceChildren();
    if (row.length === 0) return;
    const [[x1, y1], [x2, y2]] = [row[0], row[row.length - 1]];
    this.#victory.append(svg("line", { x1, y1, x2, y2, pathLength: 1 }));
  }
}

/**
 * @param {View} view
 * @returns {Mark[]}
 */
function stoneMarks(view) {
  const last = view.turns[view.ply - 1];
  /** @type {[Point[], string, string][]} */
  const kinds = [
    [view.black, "black", "black"],
    [view.white, "white", "white"],
    [last ? [last] : [], "last", "last move"],
    [view.winning_line, "winning", "winning line"],
    [view.banned, "banned", "banned"],
  ];
  return kinds.flatMap(([points, look, spoken]) =>
    points.map((point) => ({ point, look, spoken })),
  );
}

/**
 * @param {HTMLElement} cell
 * @param {string} name
 * @param {Mark[]} marks
 */
function dress(cell, name, marks) {
  const written = marks.findLast((mark) => mark.text);
  const shown = marks.filter((mark) => !mark.text || mark === written);
  const state = marks.some(({ look }) => look === "black" || look === "white") ? [] : ["empty"];
  const label = [name, ...state, ...marks.map((mark) => mark.spoken)].join(", ");
  const look = [...state, ...shown.map((mark) => mark.look)].join(" ");
  if (cell.ariaLabel !== label) cell.ariaLabel = label;
  if (cell.className !== look) cell.className = look;
  if (cell.textContent !== (written?.text ?? "")) cell.textContent = written?.text ?? "";
  if (written?.heat !== undefined) cell.style.setProperty("--heat", `${written.heat}`);
}
