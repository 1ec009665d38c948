// What the pointer and the keys do on the boards, with each tool.

const SLACK = 5; // pixels that a click may slip
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TOOL_HELP = {
  move: "Drag a place to move it, or the bare table to move the view. Click anything to change it.",
  square: "Click the bare table to add a square after the picked one, or else at the end.",
  site: "Click the bare table to add a site.",
  track: "Drag from a square to another to make a fork. Squares are laid where you cross the bare table.",
  slide: "Drag from a square to another to draw a slide. Click a square to see where one might lead.",
  bridge: "Drag from one place to another to draw a bridge.",
  trace: "Click the photo's places in turn, from the start. To go on from another, drag that one into place.",
};
let cursor = null; // the place that the arrow keys are on
let press = null; // the pointer's button, while it is down
let pointed = null; // the side and place that the tip is about

const tool = () => byId("tools").querySelector(":checked").value;
const joiningTool = () => (parts.base.kind === "map" ? "bridge" : "slide");
const pick = (place = null) => send("bench/pick", { place, scout: tool() === joiningTool() });
const point = ({ x, y }) => [x, y];

function takeTool(name = parts.tab === "make" ? "move" : joiningTool()) {
  byId("tools").querySelector(`[value=${name}]`).checked = true;
  showTool();
}

function showTool() {
  byId("variant-board").dataset.tool = tool();
  byId("tool-help").textContent = TOOL_HELP[tool()];
  byId("tool-help").className = "";
}

byId("tools").onchange = () => {
  showTool();
  if (parts.destinations || (parts.picked?.place && tool() === joiningTool())) pick(parts.picked?.place);
};

function forgetGesture() {
  press = pointed = null;
  if (!sides.variant.board.places.includes(cursor)) cursor = null;
}

function markHandles(stroke, ...more) {
  if (sides.variant.board) sides.variant.mark([...(parts.picked?.ends ?? []).map((end) => [end, ""]), [cursor, "cursor"], ...more], stroke);
}

function showTip(now = pointed) {
  const [side, place] = (pointed = now) ?? [];
  const shade = place ? colours()[side.name]?.[place] : null;
  byId("tip").hidden = !shade?.tip && !shade?.text && !(place && place === cursor);
  if (byId("tip").hidden) return;
  const { x, y, radius } = side.board.onScreen({ place });
  byId("tip").textContent = shade?.tip ?? [place, shade?.text].filter(Boolean).join(": ");
  const half = byId("tip").offsetWidth / 2;
  Object.assign(byId("tip").style, { left: `${Math.max(half, Math.min(innerWidth - half, x))}px`, top: `${y - radius - 4}px` });
}

// The point `at` of the board comes to lie at this spot on the screen.
function bring(side, at, { clientX, clientY }) {
  const { x, y } = side.board.onScreen({ x: at.x, y: at.y });
  side.board.pan(clientX - x, clientY - y);
  isZoomed = true;
  look(side.board.view);
}

function zoom(side, factor, spot) {
  const at = side.board.pointAt(spot);
  side.board.zoom(factor);
  bring(side, at, spot);
}

function zoomOnPick(factor) {
  const [side, place] = [sides.variant, cursor ?? parts.picked?.place];
  const { left, top, width, height } = side.glass.getBoundingClientRect();
  const { x, y } = place ? side.board.onScreen({ place }) : { x: left + width / 2, y: top + height / 2 };
  zoom(side, factor, { clientX: x, clientY: y });
}

function click(at) {
  if (tool() === "trace") send("bench/trace", { at: point(at) });
  else if (at.edge !== null) send("bench/pick_edge", { serial: at.edge, seen: link.seen });
  else if (at.place !== null) pick(at.place === parts.picked?.place ? null : at.place);
  else if (tool() === "square" || tool() === "site") send("bench/add", { at: point(at) });
  else pick();
}

// What a drag from a place does. `points` are where it has been, from its start to its end.
function join(origin, to, points) {
  const [first, last] = [points[0], points.at(-1)];
  if (parts.picked?.ends?.includes(origin)) return to && to !== origin && send("bench/redirect", { end: origin, to });
  if (tool() === "track") return to !== origin && send("bench/draw", { origin, to, stroke: points.slice(1).map(point) });
  if (tool() === "slide" || tool() === "bridge") return to && to !== origin && send("bench/drag", { origin, to, kind: tool() });
  return first && send("bench/move", { place: origin, by: [last.x - first.x, last.y - first.y] });
}

function showDrag(side, event, at) {
  const { origin, start, points } = press;
  const [here, from] = [{ x: event.clientX, y: event.clientY }, side.board.onScreen({ place: origin })];
  const isEnd = parts.picked?.ends?.includes(origin);
  if (!press.moved && !isEnd && tool() === joiningTool() && origin !== parts.picked?.place) pick(origin);
  if (isEnd || tool() === "slide" || tool() === "bridge") markHandles([from, here], [at.place, ""]);
  else if (tool() === "track") markHandles([from, ...points.slice(1).map(({ x, y }) => side.board.onScreen({ x, y }))], [at.place, ""]);
  else markHandles([], [origin, "ghost", { x: from.x + here.x - start.clientX, y: from.y + here.y - start.clientY }]);
}

for (const side of Object.values(sides)) {
  const isEditable = side === sides.variant;
  side.glass.onpointerdown = (event) => {
    if (!side.board || event.button) return;
    const at = side.board.pointAt(event);
    press = { start: event, points: [at], origin: isEditable && !event.shiftKey ? side.placeAt(event) : null, moved: false };
    cursor = null;
    side.glass.setPointerCapture(event.pointerId);
  };
  side.glass.onpointermove = (event) => {
    if (!side.board) return;
    const at = { ...side.board.pointAt(event), place: side.placeAt(event) };
    showTip([side, at.place]);
    side.glass.classList.toggle("on-edge", isEditable && !press && at.edge !== null);
    if (!press || (!press.moved && Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) < SLACK)) return;
    press.points.push(at);
    if (press.origin === null) bring(side, press.points[0], event);
    else showDrag(side, event, at);
    press.moved = true;
  };
  side.glass.onpointerup = (event) => {
    if (!press) return;
    const { origin, points, moved } = press;
    press = null;
    markHandles();
    if (moved && origin !== null) join(origin, side.placeAt(event), points);
    else if (!moved && !isEditable) tell("The base stays as it is here. Edit the variant, or the game itself under Make.");
  };
  side.glass.onclick = (event) => isEditable && event.detail < 2 && !side.wasDragged && click(side.board.pointAt(event));
  side.glass.addEventListener("pointerup", () => (side.wasDragged = !press || press.moved), true);
  side.glass.onpointercancel = () => {
    press = null;
    markHandles();
  };
  side.glass.addEventListener("wheel", (event) => {
    if (!side.board || !(event.ctrlKey || event.metaKey)) return; // a pinch on a touchpad comes with Ctrl
    event.preventDefault();
    zoom(side, 1.005 ** -Math.max(-80, Math.min(80, event.deltaY)), event);
  }, { passive: false });
  side.glass.onpointerleave = side.glass.onblur = () => showTip(null);
}

function moveCursor(way) {
  const { board } = sides.variant;
  const from = cursor ?? parts.picked?.place ?? parts.picked?.ends?.at(-1);
  cursor = from === undefined ? board.places[0] ?? null : board.beside(from, way);
  if (cursor === null) return;
  board.reveal({ place: cursor });
  look(board.view);
  showTip([sides.variant, cursor]);
}

// Shift and an arrow stand for a short drag from the picked place, or for a click beside it.
function useToolBeside([right, down]) {
  const [{ board }, place] = [sides.variant, parts.picked?.place];
  const { x, y, radius } = place ? board.onScreen({ place }) : { ...board.onScreen({ x: 0, y: 0 }), radius: 0 };
  const reach = radius * { move: 1.2, trace: 1.2, site: 6.5 }[tool()] || 2.3 * radius;
  const [from, to] = [0, reach].map((far) => board.pointAt({ clientX: x + far * right, clientY: y + far * down }));
  cursor = null;
  if (tool() === "square" || tool() === "site") send("bench/add", { at: point(to) });
  else if (place) join(place, null, [from, to]);
}

function pressEnter() {
  const from = parts.picked?.place ?? parts.picked?.ends?.at(-1);
  const joins = parts.picked?.ends || ["track", "slide", "bridge"].includes(tool());
  if (from === cursor) pick();
  else if (from === undefined || !joins) pick(cursor);
  else join(from, cursor, []);
}

sides.variant.glass.addEventListener("keydown", (event) => {
  if (!sides.variant.board || event.ctrlKey || event.metaKey || event.altKey) return;
  if (Object.hasOwn(ARROWS, event.key)) (event.shiftKey ? useToolBeside : moveCursor)(ARROWS[event.key]);
  else if (event.key === "Enter" && cursor !== null) pressEnter();
  else if (event.key === "Delete" || event.key === "Backspace") byId("picked-form").querySelector("[aria-label^=Delete]")?.click();
  else if (event.key === "Escape") {
    press = null;
    pick();
  } else return;
  event.preventDefault();
});

byId("closer").onclick = () => zoomOnPick(1.5);
byId("further").onclick = () => zoomOnPick(1 / 1.5);
byId("whole").onclick = fit;
