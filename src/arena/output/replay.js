// Replays the games in a tournament's report. Names reach the page only as text nodes.

/**
 * A game's number, its Black and White, who won, how, and how many stones its opening has.
 * @typedef {[number, [number, number], "black" | "white" | "draw", string, number]} Facts
 */
/**
 * A score or else the plies to a mate, a depth, and the nodes.
 * @typedef {[number | null, number | null, number, number | null] | null} Evaluation
 */
/**
 * The facts; then x and y of each move in one list, each move's time in milliseconds, x and y of
 * the winning row, and each move's evaluation if there are any.
 * @typedef {[Facts, [number[], number[], number[], Evaluation[]]]} Game
 */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

/** @type {{width: number, height: number, names: string[], games: Game[]}} */
const { width, height, names, games } = JSON.parse(element("data", HTMLScriptElement).text);
const board = element("board", SVGSVGElement);
const slider = element("ply", HTMLInputElement);
const filter = element("filter", HTMLInputElement);
const list = element("games", HTMLSelectElement);
const plot = element("scores", SVGSVGElement);
const fromBottom = element("from-bottom", HTMLInputElement);
/** A score of this size reaches three quarters of the way to the plot's edge. */
const LARGE_SCORE = 600;
const RELOAD_MS = 10_000;
let shown = games.at(0);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(tag, attributes, text = "", canvas = board) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
  shape.textContent = text;
  canvas.append(shape);
}

/** Letters run out on a board with a side over 26, which has the protocol's numbers. */
const hasLetters = Math.max(width, height) <= 26;
/** @param {number} x */
const column = (x) => (hasLetters ? String.fromCharCode(97 + x) : `${x}`);
/** @param {number} y */
const row = (y) => `${hasLetters ? (fromBottom.checked ? height - y : y + 1) : y}`;

function drawGrid() {
  board.replaceChildren();
  for (let x = 0; x < width; x++) {
    draw("line", { x1: x, y1: 0, x2: x, y2: height - 1 });
    draw("text", { x, y: -0.85 }, column(x));
  }
  for (let y = 0; y < height; y++) {
    draw("line", { x1: 0, y1: y, x2: width - 1, y2: y });
    draw("text", { x: -0.85, y }, row(y));
  }
}

/** @param {Game} game */
function describe([[number, [black, white], winner, reason]]) {
  const result = { black: "1-0", white: "0-1", draw: "½-½" }[winner];
  return `${number}. ${names[black]} ${result} ${names[white]}, ${reason}`;
}

/** @param {Evaluation | undefined} evaluation */
function inWords(evaluation) {
  if (!evaluation) return "";
  const [score, mate, depth, nodes] = evaluation;
  const value = mate === null ? score : `${mate < 0 ? "-" : "+"}M${Math.abs(mate)}`;
  return `, score ${value}, depth ${depth}${nodes === null ? "" : `, nodes ${nodes}`}`;
}

/**
 * @param {Evaluation[]} evaluations
 * @param {number} ply
 */
function drawScores(evaluations, ply) {
  element("course", HTMLDivElement).hidden = evaluations.length === 0;
  plot.replaceChildren();
  const { width, height } = plot.viewBox.baseVal;
  const now = (width * ply) / Math.max(1, evaluations.length);
  draw("line", { x1: 0, y1: height / 2, x2: width, y2: height / 2 }, "", plot);
  draw("line", { x1: now, y1: 0, x2: now, y2: height }, "", plot);
  ["black", "white"].forEach((colour, side) => {
    const points = evaluations.flatMap((evaluation, index) => {
      if (!evaluation || index % 2 !== side) return [];
      const [score, mate] = evaluation;
      const lead =
        (mate === null ? Math.tanh((score ?? 0) / LARGE_SCORE) : Math.sign(mate)) * (1 - 2 * side);
      return `${(width * (index + 1)) / evaluations.length},${(height * (1 - 0.95 * lead)) / 2}`;
    });
    draw("polyline", { points: points.join(" "), class: colour }, "", plot);
  });
}

/** @param {number} wanted How many stones to show. */
function show(wanted) {
  drawGrid();
  if (!shown) return;
  const [[, , , , opening], [points, times, five, evaluations]] = shown;
  const ply = Math.max(0, Math.min(wanted, times.length));
  slider.max = `${times.length}`;
  slider.value = `${ply}`;
  drawScores(evaluations, ply);
  if (ply === times.length && five.length > 0) {
    const [[x1, y1], [x2, y2]] = [five.slice(0, 2), five.slice(-2)];
    draw("line", { x1, y1, x2, y2, class: "win" });
  }
  let latest = "";
  for (let index = 0; index < ply; index++) {
    const [x, y] = points.slice(2 * index, 2 * index + 2);
    const colour = index % 2 === 0 ? "black" : "white";
    const marks = index === ply - 1 ? `${colour} latest` : colour;
    draw("circle", { cx: x, cy: y, r: 0.45, class: marks });
    draw("text", { x, y, class: colour }, `${index + 1}`);
    const how = index < opening ? "opening" : `${times[index]} ms${inWords(evaluations[index])}`;
    latest = `: ${column(x)}${hasLetters ? "" : ","}${row(y)} (${how})`;
  }
  const caption = `${describe(shown)}. Move ${ply} of ${times.length}${latest}`;
  element("caption", HTMLParagraphElement).textContent = caption;
}

/** @param {number} moves */
function step(moves) {
  show(slider.valueAsNumber + moves);
}

function listGames() {
  const wanted = filter.value.toLowerCase();
  const options = document.createDocumentFragment();
  games.forEach((game, index) => {
    const text = describe(game);
    if (!text.toLowerCase().includes(wanted)) return;
    options.append(new Option(text, `${index}`, false, game === shown));
  });
  list.replaceChildren(options);
}

element("first", HTMLButtonElement).onclick = () => show(shown?.[0][4] ?? 0);
element("back", HTMLButtonElement).onclick = () => step(-1);
element("forward", HTMLButtonElement).onclick = () => step(1);
element("last", HTMLButtonElement).onclick = () => show(Infinity);
slider.oninput = () => step(0);
fromBottom.onchange = () => step(0);
plot.addEventListener("click", ({ clientX }) => {
  const { left, width } = plot.getBoundingClientRect();
  show(Math.round(((clientX - left) / width) * Number(slider.max)));
});
filter.oninput = listGames;
list.onchange = () => {
  shown = games[Number(list.value)];
  show(Infinity);
};
document.onkeydown = (event) => {
  const moves = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!moves || event.altKey || event.target === filter) return;
  event.preventDefault();
  step(moves);
};

board.setAttribute("viewBox", `-1.4 -1.4 ${width + 1.2} ${height + 1.2}`);
listGames();
show(Infinity);
if (document.getElementById("running")) {
  const reload = setTimeout(() => location.reload(), RELOAD_MS);
  for (const use of ["pointerdown", "keydown"]) addEventListener(use, () => clearTimeout(reload));
}
