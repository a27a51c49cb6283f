// Replays the games in a tournament's report. Names reach the page only as text nodes.

/**
 * A game's number, its Black and White, who won, how, and how many stones its opening has.
 * @typedef {[number, [number, number], "black" | "white" | "draw", string, number]} Facts
 */
/**
 * The facts; then x and y of each move in one list, and each move's time in milliseconds.
 * @typedef {[Facts, [number[], number[]]]} Game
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
let shown = games.at(0);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
  shape.textContent = text;
  board.append(shape);
}

function drawGrid() {
  board.replaceChildren();
  for (let x = 0; x < width; x++) {
    draw("line", { x1: x, y1: 0, x2: x, y2: height - 1 });
    draw("text", { x, y: -0.85 }, `${x}`);
  }
  for (let y = 0; y < height; y++) {
    draw("line", { x1: 0, y1: y, x2: width - 1, y2: y });
    draw("text", { x: -0.85, y }, `${y}`);
  }
}

/** @param {Game} game */
function describe([[number, [black, white], winner, reason]]) {
  const result = { black: "1-0", white: "0-1", draw: "½-½" }[winner];
  return `${number}. ${names[black]} ${result} ${names[white]}, ${reason}`;
}

/** @param {number} wanted How many stones to show. */
function show(wanted) {
  drawGrid();
  if (!shown) return;
  const [[, , , , opening], [points, times]] = shown;
  const ply = Math.max(0, Math.min(wanted, times.length));
  slider.max = `${times.length}`;
  slider.value = `${ply}`;
  let latest = "";
  for (let index = 0; index < ply; index++) {
    const [x, y] = points.slice(2 * index, 2 * index + 2);
    const colour = index % 2 === 0 ? "black" : "white";
    const marks = index === ply - 1 ? `${colour} latest` : colour;
    draw("circle", { cx: x, cy: y, r: 0.45, class: marks });
    draw("text", { x, y, class: colour }, `${index + 1}`);
    latest = `: ${x},${y} (${index < opening ? "opening" : `${times[index]} ms`})`;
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
