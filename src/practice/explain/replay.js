"use strict";

// replay.rs describes the data and the letters of a trace.
const byId = (id) => document.getElementById(id);
const { maze, steps: wanted, searches } = JSON.parse(byId("data").textContent);
const steps = BigInt(wanted);
const [height, width] = [maze.cells.length, maze.cells[0].length];
const isWhole = height === maze.size[0] && width === maze.size[1];
const [start, goal] = [maze.start, maze.goal].map(([row, column]) => [row - maze.corner[0], column - maze.corner[1]]);

const MOVES = { U: [-1, 0, "Up"], D: [1, 0, "Down"], L: [0, -1, "Left"], R: [0, 1, "Right"] };
const RATES = [1, 2, 4, 8, 20, 60, 200, 1000, 5000];

const number = (count) => count.toLocaleString("en-US");
const plural = (count, noun) => `${number(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
const oddness = (count) => (BigInt(count) % 2n ? "odd" : "even");
const place = ([row, column]) => `${row + maze.corner[0]},${column + maze.corner[1]}`;
const index = ([row, column]) => row * width + column;
const centre = ([row, column]) => `${column + 0.5} ${row + 0.5}`;

// The lines of the search, each with the letters of the trace that it accounts for.
const CODE = [
  { text: "search(cell, left):" },
  { text: "  if cell is D and left = 0: found", letters: "!" },
  { text: "  if cell is D: return", letters: "g" },
  { text: "  if left = 0: return", letters: "s" },
  { text: "  if distance(cell, D) > left: return", letters: "a", pruning: "distance" },
  { text: "  if left - distance(cell, D) is odd: return", letters: "b", pruning: "parity" },
  { text: "  if no free way to D within left: return", letters: "cx", pruning: "reach" },
  { text: "  if usable cells < left: return", letters: "d", pruning: "room" },
  { text: "  if one colour runs out too soon: return", letters: "e", pruning: "colours" },
  { text: "  mark cell" },
  { text: "  for each free neighbour: search(it, left - 1)", letters: "UDLR" },
  { text: "  unmark cell", letters: "<" },
];

// Why a branch ends: a headline and a sentence, from the steps left and the figure in the trace.
const CUTS = {
  g: (left) => ["Too early.", `This is D, with ${plural(left, "step")} still to take, and a route ends on reaching D.`],
  s: () => ["Out of steps.", "No step is left, and this is not D."],
  a: (left, figure) => [
    "Cut by distance.",
    `D is ${plural(figure, "step")} away even without walls, with only ${number(left)} left.`,
  ],
  b: (left, figure) => [
    "Cut by parity.",
    `D is ${plural(figure, "step")} away, an ${oddness(figure)} number, with ${number(left)} left, an ${oddness(left)} one. ` +
      "Every detour adds an even number, so no route can make up the difference.",
  ],
  x: () => ["Cut by reach.", "The walls and the route so far cut this cell off from D."],
  c: (left, figure) => [
    "Cut by reach.",
    `Around the walls and the route so far, D is ${plural(figure, "step")} away, with only ${number(left)} left.`,
  ],
  d: (left, figure) => [
    "Cut by room.",
    `Each of the ${number(left)} steps left needs a cell of its own. ` +
      `Without dead ends, only ${plural(figure, "cell")} can still be reached.`,
  ],
  e: (left, figure) => [
    "Cut by colours.",
    "A route alternates between the colours of a chessboard. Among the usable cells one colour runs out " +
      `after ${plural(figure, "step")}, with ${number(left)} to take.`,
  ],
};

/** A search, wound to one of its events. An event enters a cell, and may end the branch there, or leaves a cell. */
class Replay {
  constructor(search) {
    this.search = search;
    const tokens = (search.nodes ? "S" + search.trace : "S").matchAll(/([SUDLR-])([a-z!]?)(\d*)/g);
    this.events = Array.from(tokens, ([, move, end, figure]) => ({ move, end, figure: Number(figure) }));
    this.last = this.events.length - 1;
    this.rewind();
  }

  rewind() {
    Object.assign(this, { position: -1, route: [], nodes: 0, tally: {}, visits: new Array(height * width).fill(0) });
    this.advance();
  }

  advance() {
    const { move, end } = (this.event = this.events[++this.position]);
    const count = (letter) => (this.tally[letter] = (this.tally[letter] ?? 0) + 1);
    if (move === "-") {
      this.abandoned = this.route.pop();
      // A branch that was cut has returned before marking its cell.
      this.letter = this.events[this.position - 1].end ? "" : "<";
      count(this.letter);
      return;
    }
    const cell = move === "S" ? start : this.route.at(-1).map((value, axis) => value + MOVES[move][axis]);
    this.route.push(cell);
    this.visits[index(cell)]++;
    this.nodes++;
    this.letter = end || move;
    [move, end].forEach(count);
  }

  seek(position) {
    const target = Math.max(0, Math.min(this.last, position));
    if (target < this.position) this.rewind();
    while (this.position < target) this.advance();
  }

  get left() {
    return steps - BigInt(this.route.length - 1);
  }

  /** The mood, headline and sentence for the current event. */
  get story() {
    const { move, end, figure } = this.event;
    const head = this.route.at(-1);
    if (end === "!") return ["found", "Found.", `D on exactly step ${number(steps)}, after ${plural(this.nodes, "node")}.`];
    if (!head) return ["cut", "No route.", `Every branch has failed, after ${plural(this.nodes, "node")}.`];
    if (this.position === this.last) {
      const { found, nodes } = this.search;
      const fate = found === null ? "was cut off" : found ? "found a route" : "had tried everything";
      return ["back", "The recording ends here.", `The search ${fate} after ${plural(nodes, "node")}.`];
    }
    if (end) return ["cut", ...CUTS[end](this.left, figure)];
    if (move === "-") {
      const why = this.letter ? "Every move from" : "The branch at";
      return ["back", `Back to ${place(head)}.`, `${why} ${place(this.abandoned)} has failed, so that cell is free again.`];
    }
    const headline = move === "S" ? `Start at ${place(head)}.` : `${MOVES[move][2]} to ${place(head)}.`;
    return ["on", headline, `${plural(this.left, "step")} left.`];
  }
}

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

/** Draws what never changes. Returns the squares of the cells. */
function drawBoard() {
  const board = byId("board");
  board.setAttribute("viewBox", `-0.1 -0.1 ${width + 0.2} ${height + 0.2}`);
  let thin = isWhole ? `M0 0H${width}V${height}H0Z` : "";
  const squares = maze.cells.flatMap((line, y) =>
    Array.from(line, (mark, x) => {
      if ("|J".includes(mark)) thin += `M${x + 1} ${y}v1`;
      if ("_J".includes(mark)) thin += `M${x} ${y + 1}h1`;
      return add(board, "rect", { x, y, width: 1, height: 1, class: mark === "X" ? "wall" : "cell" });
    }),
  );
  add(board, "path", { d: thin, class: "thin" });
  for (const id of ["flood", "gap", "route", "last-move"]) add(board, "path", { id });
  for (const [[y, x], name] of [[goal, "D"], [start, "S"]]) {
    if (maze.cells[y]?.[x] === undefined) continue;
    add(board, "rect", { x: x + 0.14, y: y + 0.14, width: 0.72, height: 0.72, rx: 0.12, class: "end" });
    add(board, "text", { x: x + 0.5, y: y + 0.5 }, name);
  }
  add(board, "circle", { id: "head", r: 0.3 });
  add(board, "text", { id: "head-label" });
  return squares;
}

function listSearches() {
  const scale = Math.log(1 + Math.max(1, ...searches.map((search) => search.nodes)));
  searches.forEach(({ prunings, nodes, found }, choice) => {
    const label = add(byId("searches"), "label");
    add(label, "input", { type: "radio", name: "search" }).addEventListener("change", () => choose(choice));
    add(label, "span", {}, prunings.length > 2 ? `+ ${prunings.at(-1)}` : prunings.join(" + ") || "none");
    const bar = add(add(label, "span"), "div", { class: found === null ? "bar unfinished" : "bar" });
    bar.style.width = found === null ? "100%" : `${(100 * Math.log(1 + nodes)) / scale}%`;
    add(label, "span", { class: "count" }, (found === null ? "cut off at " : "") + number(nodes));
  });
}

/** The cells that the head of the route can still reach. */
function flood(route) {
  const seen = new Set(route.map(index));
  const cells = [route.at(-1)];
  for (const [row, column] of cells) {
    if (index([row, column]) === index(goal)) continue;
    for (const [down, right] of Object.values(MOVES)) {
      const next = [row + down, column + right];
      if ((maze.cells[next[0]]?.[next[1]] ?? "X") === "X" || seen.has(index(next))) continue;
      const between = maze.cells[Math.min(row, next[0])][Math.min(column, next[1])];
      if ((down ? "_J" : "|J").includes(between)) continue;
      seen.add(index(next));
      cells.push(next);
    }
  }
  return cells.slice(1);
}

function drawRoute() {
  const { route, event, abandoned, visits } = replay;
  const path = (id, cells) => byId(id).setAttribute("d", cells.length ? `M${cells.map(centre).join("L")}` : "");
  const head = route.at(-1) ?? start;
  path("route", route);
  path("last-move", event.move === "-" ? [head, abandoned] : route.slice(-2));
  path("gap", /[ab]/.test(event.end) ? [head, [head[0], goal[1]], goal] : []);
  const flooded = isWhole && /[cdex]/.test(event.end) ? flood(route) : [];
  byId("flood").setAttribute("d", flooded.map((cell) => `M${centre(cell)}h0`).join(""));

  const label = !route.length ? "×" : replay.left < 100n ? String(replay.left) : "";
  byId("head-label").textContent = label;
  for (const id of ["head", "head-label"]) byId(id).setAttribute("transform", `translate(${centre(head)})`);
  const most = Math.max(8, ...visits);
  squares.forEach((square, cell) => {
    if (square.matches(".cell")) square.style.fillOpacity = 0.55 * Math.sqrt(visits[cell] / most);
  });
}

function render() {
  drawRoute();
  [byId("stage").dataset.mood, byId("headline").textContent, byId("detail").textContent] = replay.story;
  CODE.forEach(({ letters = "", pruning }, line) => {
    const item = byId("code").children[line];
    const isUnused = pruning !== undefined && !replay.search.prunings.includes(pruning);
    const times = Array.from(letters).reduce((sum, letter) => sum + (replay.tally[letter] ?? 0), 0);
    item.classList.toggle("unused", isUnused);
    item.classList.toggle("current", replay.letter !== "" && letters.includes(replay.letter));
    item.lastChild.textContent = letters && !isUnused ? number(times) : "";
  });
  byId("timeline").max = replay.last;
  byId("timeline").value = replay.position;
  byId("progress").textContent =
    `Node ${number(replay.nodes)} of ${number(replay.search.nodes)}${replay.search.found === null ? " and more" : ""}.` +
    (isWhole ? "" : ` Only the ${height}×${width} cells around S are shown.`);
}

let replay;
let timer = null;

function setPlaying(playing) {
  clearInterval(timer);
  const rate = RATES[byId("speed").value];
  const period = Math.max(1000 / rate, 25);
  const tick = () => {
    replay.seek(replay.position + Math.round((rate * period) / 1000));
    if (replay.position === replay.last) setPlaying(false);
    render();
  };
  timer = playing ? setInterval(tick, period) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
  byId("rate").textContent = `${number(rate)}/s`;
  // A screen reader cannot keep up with a running replay.
  byId("story").setAttribute("aria-live", playing ? "off" : "polite");
}

function goTo(position) {
  setPlaying(false);
  replay.seek(position);
  render();
}

function choose(choice) {
  byId("searches").querySelectorAll("input")[choice].checked = true;
  replay = new Replay(searches[choice]);
  goTo(0);
}

function changeSpeed(change) {
  byId("speed").value = Number(byId("speed").value) + change;
  setPlaying(timer !== null);
}

const BUTTONS = {
  restart: () => goTo(0),
  back: () => goTo(replay.position - 1),
  step: () => goTo(replay.position + 1),
  "next-cut": () => {
    const next = replay.events.findIndex((event, position) => position > replay.position && event.end);
    goTo(next < 0 ? replay.last : next);
  },
  play: () => {
    if (replay.position === replay.last) goTo(0);
    setPlaying(timer === null);
  },
};

const KEYS = {
  " ": BUTTONS.play,
  ArrowLeft: BUTTONS.back,
  ArrowRight: BUTTONS.step,
  Home: BUTTONS.restart,
  End: () => goTo(replay.last),
  n: BUTTONS["next-cut"],
  N: BUTTONS["next-cut"],
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  ...Object.fromEntries(searches.map((_, choice) => [choice + 1, () => choose(choice)])),
};

function onKey(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
  // A control that was reached with Tab keeps the keys that work it.
  const own = event.target.id === "speed" ? /^(Arrow|Home|End)/ : event.target.tagName === "BUTTON" ? /^ $/ : null;
  if (own?.test(event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
}

byId("question").textContent = `Is there a route of exactly ${plural(steps, "step")} from S to D?`;
const squares = drawBoard();
listSearches();
for (const { text } of CODE) {
  const item = add(byId("code"), "li");
  add(item, "span", {}, text);
  add(item, "span", { class: "count" });
}
for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", (event) => {
    // After a click with the mouse, Space should play and not press this button again.
    if (event.detail) event.target.blur();
    action();
  });
}
byId("speed").max = RATES.length - 1;
byId("speed").addEventListener("input", () => changeSpeed(0));
byId("timeline").addEventListener("input", (event) => goTo(Number(event.target.value)));
document.addEventListener("keydown", onKey);
choose(0);
