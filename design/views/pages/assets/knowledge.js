"use strict";

// The first seven are Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];
const INK = "#1c2230";
const CELL = { x: 150, y: 135 };
const STEP_MILLISECONDS = 900;

const view = { scene: null, frame: null, hidden: new Set(), picked: null, timer: null };
const nodes = new vis.DataSet();
const edges = new vis.DataSet();
const network = new vis.Network(byId("board"), { nodes, edges }, {
  physics: false,
  interaction: { zoomView: false, dragNodes: false, selectConnectedEdges: false },
  nodes: { shape: "dot", borderWidth: 2, font: { size: 15, color: INK, background: "rgba(255, 255, 255, 0.8)" } },
  edges: { width: 2, chosen: false },
});

const color = (seat) => COLORS[seat % COLORS.length];
const nodeId = (node) => `${node.deal}.${node.copy}`;

function drawNode(node) {
  const paint = { border: INK, background: node.actual ? INK : "#fff" };
  return {
    id: nodeId(node),
    x: node.at[0] * CELL.x,
    y: node.at[1] * CELL.y,
    size: node.copy ? 7 : 12,
    label: node.copy ? undefined : view.scene.deals[node.deal][view.scene.players.length].join("\n"),
    color: { ...paint, highlight: { ...paint, border: "#6a51a3" } },
  };
}

// Each player's edges bend by their own amount, so that edges between the same worlds lie side by side.
function drawEdge([seat, ...ends]) {
  const [from, to] = ends.map((end) => nodeId(view.frame.nodes[end])).sort();
  const bend = (seat - (view.scene.players.length - 1) / 2) * Math.min(0.11, 0.6 / view.scene.players.length);
  const smooth = { type: bend < 0 ? "curvedCCW" : "curvedCW", roundness: Math.abs(bend) };
  return { from, to, seat, smooth, color: color(seat), dashes: seat >= COLORS.length && [2 * Math.floor(seat / COLORS.length), 5] };
}

function showGrid() {
  const { header, rows } = view.scene.grids[view.frame.done];
  const drawn = table(rows);
  [...drawn.rows].forEach((row, at) => {
    row.classList.toggle("first", view.scene.categoryStarts.includes(at));
    for (const cell of row.querySelectorAll("td")) {
      const text = cell.textContent;
      const share = text === "yes" ? 1 : text === "?" ? 0.2 : 0.55 * (parseInt(text.replace(/[<>]/, "")) || 0) / 100;
      cell.style.background = `rgba(106, 81, 163, ${share})`;
      cell.classList.toggle("sure", text === "yes");
    }
  });
  byId("grid").replaceChildren(element("thead", element("tr", ...header.map((title) => element("th", title)))), drawn.tBodies[0]);
  byId("done").textContent = view.frame.done ? `after turn ${view.frame.done}` : "after the deal";
}

function showDetails() {
  const node = view.frame.nodes.find((each) => nodeId(each) === view.picked);
  const rows = node ? view.scene.deals[node.deal].map((hand, owner) => [view.scene.owners[owner], hand.join(", ")]) : [];
  byId("details").replaceChildren(...(node ? [element("h3", "The hands in this world"), table(rows)] : []));
  network.selectNodes(node ? [view.picked] : []);
}

function showFrame() {
  const frame = view.frame = view.scene.frames[byId("turn").valueAsNumber];
  edges.clear();
  nodes.clear();
  nodes.add(frame.nodes.map(drawNode));
  edges.add(frame.edges.filter(([seat]) => !view.hidden.has(seat)).map(drawEdge));
  byId("question").textContent = frame.question;
  byId("answer").textContent = frame.event;
  const total = frame.worlds === null ? "" : ` of ${frame.worlds.toLocaleString("en")}`;
  byId("worlds").textContent = `Worlds drawn: ${frame.nodes.length}${total}`;
  showGrid();
  showDetails();
  fit();
}

// The view fits the first frame, so that worlds stay in place as others go.
function fit() {
  const [xs, ys] = [0, 1].map((axis) => view.scene.frames[0].nodes.map((node) => node.at[axis]));
  const [left, right, top, bottom] = [Math.min(...xs) - 0.45, Math.max(...xs) + 0.45, Math.min(...ys) - 0.45, Math.max(...ys) + 0.55];
  const { clientWidth, clientHeight } = byId("board");
  if (!clientWidth || !clientHeight) return;
  allowDrags(false);
  network.moveTo({
    position: { x: CELL.x * (left + right) / 2, y: CELL.y * (top + bottom) / 2 },
    scale: Math.min(1.2, clientWidth / CELL.x / (right - left), clientHeight / CELL.y / (bottom - top)),
  });
}

// While all of the graph is in view, a swipe scrolls the page.
function allowDrags(dragView) {
  network.setOptions({ interaction: { dragView } });
  for (const each of byId("board").querySelectorAll("div, canvas")) each.style.touchAction = dragView ? "none" : "manipulation";
}

function zoom(factor) {
  allowDrags(true);
  network.moveTo({ position: network.getPositions()[view.picked] ?? network.getViewPosition(), scale: network.getScale() * factor });
}

function pick(id) {
  view.picked = id;
  showDetails();
}

function playerSwitch(name, seat) {
  const box = Object.assign(element("input"), { type: "checkbox", checked: !view.hidden.has(seat) });
  box.onchange = () => {
    view.hidden[box.checked ? "delete" : "add"](seat);
    showFrame();
  };
  const line = Object.assign(element("i"), { className: "line" });
  Object.assign(line.style, { borderColor: color(seat), borderTopStyle: seat < COLORS.length ? "solid" : "dashed" });
  return element("label", box, line, name);
}

function showScene() {
  const scene = view.scene = data.scenes[byId("which").selectedIndex];
  view.picked = null;
  byId("players").replaceChildren(...scene.players.map(playerSwitch));
  byId("part").textContent = scene.part;
  byId("turn").max = scene.frames.length - 1;
  byId("turn").value = data.openAtEnd ? scene.frames.length - 1 : 0;
  showFrame();
}

function setPlaying(playing) {
  const slider = byId("turn");
  clearInterval(view.timer);
  view.timer = null;
  byId("play").textContent = playing ? "Pause" : "Play";
  if (!playing) return;
  if (slider.value === slider.max) slider.value = 0;
  showFrame();
  view.timer = setInterval(() => {
    slider.stepUp();
    showFrame();
    if (slider.value === slider.max) setPlaying(false);
  }, STEP_MILLISECONDS);
}

byId("which").append(...data.scenes.map((scene) => element("option", scene.name)));
byId("which-label").hidden = data.scenes.length < 2;
byId("which").onchange = showScene;
byId("turn").oninput = showFrame;
byId("play").onclick = () => setPlaying(view.timer === null);
network.on("resize", fit);
network.on("click", (click) => pick(click.nodes[0] ?? null));
byId("zoom-in").onclick = () => zoom(1.5);
byId("zoom-out").onclick = () => zoom(1 / 1.5);
byId("zoom-fit").onclick = fit;
// Left and right step through the worlds in order, and up and down go to the nearest that way.
byId("board").onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  zoomByKey(event);
  const [spots, at] = [view.frame.nodes.map(drawNode), view.frame.nodes.map(nodeId).indexOf(view.picked)];
  const step = (by) => (at < 0 ? 0 : (at + by + spots.length) % spots.length);
  const nearest = (down) => {
    if (at < 0) return 0;
    const costs = spots.map(({ x, y }) => (down * (y - spots[at].y) > 20 ? down * (y - spots[at].y) + 2 * Math.abs(x - spots[at].x) : Infinity));
    return Math.min(...costs) < Infinity ? costs.indexOf(Math.min(...costs)) : at;
  };
  const next = {
    ArrowLeft: () => step(-1), ArrowRight: () => step(1), ArrowUp: () => nearest(-1), ArrowDown: () => nearest(1),
    Home: () => 0, End: () => spots.length - 1,
  }[event.key]?.();
  if (!spots[next]) return;
  event.preventDefault();
  pick(nodeId(view.frame.nodes[next]));
  const [{ x, y }, { clientWidth, clientHeight }] = [network.canvasToDOM(spots[next]), byId("board")];
  if (x < 0 || y < 0 || x > clientWidth || y > clientHeight) network.moveTo({ position: spots[next] });
};
showScene();
