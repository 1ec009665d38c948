"use strict";

// What the report pages do with a board: shape it, pick on it by mouse and by keys, and explain its edges.
// What is picked is { place } or { edge }, each by its name, or {}. An edge also has `drawn`, as it was when picked.
function openReportBoard(scene, pick, options) {
  const container = byId("board");
  const board = openBoard(container, scene, options);
  const isApart = Boolean(options?.apart);
  const shape = () => {
    const aspect = board.aspect(container.clientWidth);
    container.style.aspectRatio = clamped(aspect, isApart ? 0 : 0.7, 3);
    container.classList.toggle("tall", isApart);
    container.classList.toggle("oblong", !isApart && aspect > 1.7);
    board.settle();
  };
  shape();
  window.onresize = shape;
  container.onclick = (event) => {
    const { drawn } = board.pointAt(event);
    if (!drawn) pick({});
    else pick(drawn.line ? pickedEdge(drawn) : { place: drawn.name });
  };
  container.onkeydown = keysOf(board, pick);
  offerPanes(board, container);
  return board;
}

const pickedEdge = (drawn) => ({ edge: drawn.id ?? drawn.name, drawn });

function keysOf(board, pick) {
  let from; // the place whose edges E goes through
  const pickedBy = (key, picked) => {
    const names = board.allPlaces.map(({ name }) => name);
    const at = names.indexOf(from);
    const along = (by) => ({ place: at < 0 ? names[0] : names.at((at + by) % names.length) });
    const nearest = (down) => ({ place: at < 0 ? names[0] : board.beside(from, [0, down]) });
    switch (key.toLowerCase()) {
      case "arrowleft": return along(-1);
      case "arrowright": return along(1);
      case "arrowup": return nearest(-1);
      case "arrowdown": return nearest(1);
      case "home": return { place: names[0] };
      case "end": return { place: names.at(-1) };
      case "e": {
        const edges = board.edgesAt(from).map(pickedEdge);
        return edges[edges.findIndex(({ edge }) => edge === picked.edge) + 1] ?? along(0);
      }
      default: return null;
    }
  };
  return (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    zoomByKey(event);
    const { picked = {} } = board.shown;
    if (!picked.drawn) from = picked.place;
    else if (!picked.drawn.between.includes(from)) from = picked.drawn.between[0];
    const next = board.allPlaces.length ? pickedBy(event.key, picked) : null;
    if (!next) return;
    event.preventDefault();
    pick(next);
    board.reveal(next);
  };
}

// The layers of a track are too small to read all at once on a narrow screen, so that opens on the first.
function offerPanes(board, container) {
  const { panes = [], look } = board.scene;
  const choice = byId("pane");
  choice.hidden = panes.length < 2;
  if (choice.hidden) return;
  choice.replaceChildren(new Option("All layers", ""), ...panes.map(({ title }, at) => new Option(title, at)));
  choice.onchange = () => board.fit(choice.value ? Number(choice.value) : undefined);
  byId("zoom-fit").addEventListener("click", () => (choice.value = ""));
  if (!board.at || look.tile * board.at.scale >= 22) return;
  const [left, top, right, bottom] = panes[0].box;
  window.onresize = null;
  container.style.aspectRatio = Math.max(0.7, (right - left) / (bottom - top + 45));
  choice.value = 0;
  choice.onchange();
}

// An entry of a legend for each style of edge, painted with the board's own pens, and for each sign.
function boardKey({ key, look, signs = [] }) {
  const sample = {
    line: [6, 12, 44, 12], signs: [[24, 8.4, 27, 12, 24, 15.6]], rails: [[4, 7, 42, 7], [4, 17, 42, 17]],
    rungs: [10, 21, 32].map((x) => [x, 7, x, 17]), head: [[54, 12, 42, 4, 42, 20]],
  };
  const edges = key.map(([name]) => {
    const canvas = Object.assign(element("canvas"), { width: 112, height: 48, className: "edge-sample" });
    const brushes = new Brushes(canvas.getContext("2d"), look, 1);
    brushes.context.scale(2, 2);
    for (const pen of look.edges[name] ?? [{ stroke: INK, width: 5 }]) brushes.paint(pen.path ? sample[pen.path] : [sample.line], pen);
    return element("span", canvas, name);
  });
  return [...edges, ...signs.map(([sign, meaning]) => element("span", Object.assign(element("b", sign), { className: "sign" }), meaning))];
}

function squareTitle(name, { label, mark }) {
  return `Square ${name}${label ? `: ${label}` : ""}${mark ? ` (${mark})` : ""}`;
}
