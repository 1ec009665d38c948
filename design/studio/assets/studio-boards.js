// The two boards, and their colours. In Make only the second is shown, and it is the game itself.

const ROOM_TO_BUILD = 0.8; // of the size that would fill the table

// A sheet of glass over the board takes the pointer, and carries the marks of a gesture.
class Side {
  constructor(name) {
    Object.assign(this, { name, container: byId(`${name}-drawing`), glass: byId(`${name}-board`), board: null, scene: null });
    this.glass.side = this;
  }

  draw(scene) {
    this.board?.destroy();
    Object.assign(this, { scene, board: scene && openBoard(this.container, scene), painted: [] });
  }

  // A large board is slow to paint, so it is left alone while its colours stay.
  paint(look) {
    const given = Object.values(look);
    if (given.some((each, at) => each !== this.painted[at]) || !this.painted.length) this.board?.show(look);
    this.painted = given;
  }

  // `rings` are pairs of a place and a class, and `stroke` has points on the screen.
  mark(rings, stroke = []) {
    const { left, top } = this.glass.getBoundingClientRect();
    const marks = rings.filter(([place]) => this.board.places.includes(place)).map(([place, style, at]) => {
      const { x, y, radius } = { ...this.board.onScreen({ place }), ...at };
      const [size, corner] = [Math.max(5, radius), this.scene.kind === "map" ? radius : radius / 5];
      return svg("rect", { class: style, x: x - size - left, y: y - size - top, width: 2 * size, height: 2 * size, rx: corner });
    });
    const line = svg("polyline", { points: stroke.map(({ x, y }) => `${x - left},${y - top}`).join(" ") });
    this.glass.replaceChildren(...marks, line);
  }

  // A slide that lies over a place does not keep it from being dragged.
  placeAt(pointer) {
    const { place, edge } = this.board.pointAt(pointer);
    const isUnder = (each) => {
      const { x, y, radius } = this.board.onScreen({ place: each });
      return Math.max(Math.abs(x - pointer.clientX), Math.abs(y - pointer.clientY)) <= 0.9 * radius;
    };
    return place ?? (edge === null ? null : this.board.places.find(isUnder) ?? null);
  }

  // Whether all its places are in sight.
  get isWhole() {
    const { left, right, top, bottom } = this.glass.getBoundingClientRect();
    const spots = this.board.places.map((place) => this.board.onScreen({ place }));
    return spots.every(({ x, y, radius }) => x - radius >= left && x + radius <= right && y - radius >= top && y + radius <= bottom);
  }
}

const sides = { base: new Side("base"), variant: new Side("variant") };
const shownSides = () => Object.values(sides).filter((side) => side.board);
let isZoomed = false; // by the designer, who then keeps that view
let subject; // the places and edges of the finding that was clicked

function look(view) {
  for (const { board } of shownSides()) board.view = view;
  markHandles();
}

function fit() {
  const { board } = sides.variant;
  isZoomed = false;
  board.fit();
  const isRoomy = !parts.base.backdrop && board.places.length && board.onScreen({ place: board.places[0] }).radius > 30;
  if (parts.tab === "make" && isRoomy) board.zoom(ROOM_TO_BUILD);
  look(board.view);
}

// The view stays while it can, so that the board does not move under the pointer.
watch(["base", "variant", "tab"], (base, changes, tab) => {
  if (tab === "play") return;
  const { board, scene, tab: before } = sides.variant;
  const view = board?.view;
  sides.base.draw(tab === "compare" ? base : null);
  sides.variant.draw(changed(base, changes));
  sides.variant.tab = tab;
  subject = undefined;
  byId("bench").dataset.kind = base.kind;
  byId("no-board").hidden = sides.variant.board.places.length > 0;
  byId("remove-photo").hidden = !base.backdrop;
  byId("edge-key").replaceChildren(...sides.variant.scene.key.map(([name, color]) => keyEntry(name, { color })));
  byId("bench").classList.toggle("has-photo", Boolean(base.backdrop));
  if (tab !== before || scene.kind !== base.kind || (tool() === "trace" && !base.backdrop)) takeTool();
  if (view) look(view);
  const isOther = tab !== before || scene.scale !== sides.variant.scene.scale || scene.backdrop?.source !== base.backdrop?.source;
  const hasShrunk = board?.places.length > 1.5 * sides.variant.board.places.length;
  if (isOther || hasShrunk || !(isZoomed || sides.variant.isWhole)) fit();
  forgetGesture();
});

function colours() {
  const heat = parts.heat?.[byId("colouring").value];
  const isStale = ["waiting", "failed"].includes(parts.status?.state);
  return { base: heat?.base ?? null, variant: isStale ? null : (parts.destinations ?? heat)?.variant ?? null, heat };
}

function paint() {
  if (!sides.variant.board) return;
  const { base, variant, heat } = colours();
  const traps = parts.status?.state === "waiting" ? {} : parts.figures?.traps ?? {};
  sides.base.paint({ shades: base, traps: traps.base });
  sides.variant.paint({ shades: variant, traps: traps.variant, picked: parts.picked ?? undefined, marked: subject });
  byId("heat-key").hidden = !parts.heat || Boolean(parts.destinations);
  [byId("destination-key").hidden, byId("edge-key").hidden] = [!parts.destinations, Boolean(parts.destinations)];
  showScale("heat-scale", heat);
  showScale("destination-scale", parts.destinations);
  showTip();
  if (!press?.moved) markHandles();
}

// Make shows the designer's own colours, and Compare the figures, until either is changed.
const colourings = { make: "Plain board" };
watch(["heat", "tab"], (heat = {}, tab) => {
  const titles = [...Object.keys(heat), "Plain board"].filter((title) => tab === "compare" || !heat[title] || heat[title].base);
  offer(byId("colouring"), titles.map((title) => [title, title]), colourings[tab] ?? titles[0]);
});
watch("destinations", (found) => {
  if (found) offer(byId("metric"), found.metrics, found.metric);
  if (found?.error) tell(found.error, { isError: true });
});
watch(["base", "variant", "tab", "heat", "status", "figures", "picked", "destinations"], paint);

byId("colouring").onchange = ({ target }) => {
  colourings[parts.tab] = target.value;
  paint();
};
byId("metric").onchange = ({ target }) => send("bench/pick", { place: parts.picked.place, scout: true, metric: target.value });

document.addEventListener("subject", ({ detail }) => {
  for (const each of document.querySelectorAll("#drawer .subject")) each.classList.remove("subject");
  subject = detail.places?.length || detail.edges?.length ? detail : undefined;
  if (!subject) showSubjectInDrawer(detail);
  paint();
});

// The board refits itself when its room changes.
new ResizeObserver(() => requestAnimationFrame(() => {
  if (sides.variant.board && byId("variant-board").clientWidth) isZoomed ? markHandles() : fit();
})).observe(byId("variant-drawing"));
