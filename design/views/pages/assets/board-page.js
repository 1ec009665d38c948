"use strict";

// What the report pages do with a board: shape it, pick on it by mouse and by keys, and explain its edges.
// What is picked is { place } or { edge }, each by its name, or {}. An edge also has `drawn`, as it was when picked.
function openReportBoard(scene, pick, options) {
  const container = byId("board");
  const board = openBoard(container, scene, options);
  const shape = () => {
    container.style.aspectRatio = Math.min(3, options?.apart ? board.aspect(container.clientWidth) : Math.max(0.7, board.aspect(0)));
    container.classList.toggle("tall", Boolean(options?.apart));
    board.settle();
  };
  shape();
  window.onresize = shape;

  const ofEdge = (drawn) => ({ edge: drawn.id ?? drawn.name, drawn });
  container.onclick = (event) => {
    const { drawn } = board.pointAt(event);
    pick(!drawn ? {} : drawn.line ? ofEdge(drawn) : { place: drawn.name });
  };
  let from; // the place whose edges E goes through
  container.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    zoomByKey(event);
    const { picked = {} } = board.shown;
    from = picked.place ?? (picked.drawn?.between.includes(from) ? from : picked.drawn?.between[0]);
    const [names, edges] = [board.allPlaces.map(({ name }) => name), board.edgesAt(from)];
    const at = names.indexOf(from);
    const step = (by) => ({ place: names[at < 0 ? 0 : (at + by + names.length) % names.length] });
    const nearest = (down) => ({ place: at < 0 ? names[0] : board.beside(from, [0, down]) });
    const nextEdge = () => {
      const next = edges[edges.findIndex((each) => ofEdge(each).edge === picked.edge) + 1];
      return next ? ofEdge(next) : step(0);
    };
    const next = {
      ArrowLeft: () => step(-1), ArrowRight: () => step(1), ArrowUp: () => nearest(-1), ArrowDown: () => nearest(1),
      Home: () => ({ place: names[0] }), End: () => ({ place: names.at(-1) }), e: nextEdge, E: nextEdge,
    }[event.key]?.();
    if (!next || !names.length) return;
    event.preventDefault();
    pick(next);
    board.reveal(next);
  };

  // The layers of a track are too small to read all at once on a narrow screen, so that opens on the first.
  const [panes, choice] = [scene.panes?.length > 1 ? scene.panes : [], byId("pane")];
  choice.hidden = !panes.length;
  choice.replaceChildren(new Option("All layers", ""), ...panes.map(({ title }, at) => new Option(title, at)));
  choice.onchange = () => board.fit(choice.value ? Number(choice.value) : undefined);
  byId("zoom-fit").addEventListener("click", () => (choice.value = ""));
  if (panes.length) {
    const [left, top, right, bottom] = panes[0].box;
    if (board.at && scene.look.tile * board.at.scale < 22) {
      window.onresize = null;
      container.style.aspectRatio = Math.max(0.7, (right - left) / (bottom - top + 45));
      choice.value = 0;
      choice.onchange();
    }
  }
  return board;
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
