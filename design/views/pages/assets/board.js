"use strict";

// A board in a page, from scene/boards.py. vis-network keeps the canvas and drags the view, and BoardPainter paints.
// It fills its container, whose size the page sets. With `apart`, a map's layers lie side by side.
const openBoard = (container, scene, { apart = false } = {}) => new Board(container, scene, apart);

const GLIDE_MS = 420;
const LARGEST_SCALE = 1.7; // when fitted, so that a board of two squares is no poster

class Board {
  constructor(container, scene, apart) {
    Object.assign(this, { container, scene, places: scene.names, shown: {}, moved: null, glide: 1, wanted: null });
    this.layers = apart ? scene.layers.map((_, layer) => layer) : [null];
    this.holder = Object.assign(document.createElement("div"), { className: "board" });
    Object.assign(this.holder.style, { position: "absolute", inset: 0 });
    if (getComputedStyle(container).position === "static") container.style.position = "relative";
    container.prepend(this.holder);
    this.network = new vis.Network(this.holder, {}, { autoResize: false, physics: false, interaction: { zoomView: false } });
    this.holder.firstChild.removeAttribute("tabindex");
    this.canvas = this.holder.querySelector("canvas");
    this.network.on("afterDrawing", (context) => this.draw(context));
    this.network.on("dragging", () => this.isFitted || this.dragged());
    // The end of a drag is no click.
    this.holder.addEventListener("pointerdown", () => (this.wasDragged = false), true);
    this.holder.addEventListener("click", (event) => this.wasDragged && event.stopPropagation());
    this.photo = scene.backdrop && Object.assign(new Image(), { src: scene.backdrop.source, onload: () => this.redraw() });
    this.watcher = new ResizeObserver(() => this.size === this.measured() || this.settle());
    this.watcher.observe(this.holder);
    this.take({});
    this.settle();
  }

  destroy() {
    cancelAnimationFrame(this.frame);
    this.watcher.disconnect();
    this.network?.destroy();
    this.network = null;
    this.holder.remove();
  }

  // Each part is optional: contents, before, shades, edgeShades (by id), traps, marked and picked.
  show(shown = {}) {
    this.take(shown);
    this.redraw();
  }

  take(shown) {
    const [earlier, contents] = [this.shown, shown.contents ?? this.scene.start];
    this.shown = { ...shown, contents };
    if (contents === earlier.contents && shown.before === earlier.before) return;
    const { names, places, edges, ids, kind } = this.scene;
    const numbers = new Map(names.map((name, number) => [name, number]));
    // Those that only the base has come after the others.
    this.allPlaces = [...names, ...Object.keys(places).filter((name) => !numbers.has(name))]
      .map((name) => ({ ...places[name], name, number: numbers.get(name), held: contents.places[numbers.get(name)] ?? {} }))
      .filter(({ held }) => kind === "track" || held.slots);
    const level = ({ style }) => this.scene.look.levels[style] ?? 9;
    this.allEdges = kind === "map" && contents.bridges
      ? Object.values(contents.bridges).map((bridge) => ({ ...bridge, name: `bridge ${bridge.between.join(" -- ")}`, id: bridge.number }))
      : Object.entries(edges).map(([name, edge]) => ({ ...edge, name, id: ids[name] })).sort((a, b) => level(a) - level(b));
    this.moved = shown.before ? movesBetween(shown.before, contents, this.scene) : null;
    this.startGlide();
  }

  startGlide() {
    cancelAnimationFrame(this.frame);
    this.glide = this.moved?.moves.length && !matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1;
    const began = performance.now();
    const step = () => {
      const share = Math.min(1, (performance.now() - began) / GLIDE_MS);
      this.glide = share * share * (3 - 2 * share);
      this.redraw();
      if (share < 1) this.frame = requestAnimationFrame(step);
    };
    if (this.glide < 1) this.frame = requestAnimationFrame(step);
  }

  placesIn(layer) {
    return layer === null ? this.allPlaces : this.allPlaces.filter(({ held }) => held.slots[layer]);
  }

  edgesIn(layer) {
    if (layer === null) return this.allEdges;
    return this.allEdges.filter(({ lanes }) => lanes[layer]).map((edge) => ({ ...edge, ...edge.apart?.[layer], badges: [] }));
  }

  redraw() {
    if (this.holder.clientWidth) this.network?.redraw();
  }

  draw(context) {
    const [from, to] = [{ x: 0, y: 0 }, { x: this.holder.clientWidth, y: this.holder.clientHeight }].map((corner) => this.network.DOMtoCanvas(corner));
    for (const layer of this.layers) {
      const [x, y] = this.shiftOf(layer);
      context.save();
      context.translate(x, y);
      const seen = [from.x - x, from.y - y, to.x - x, to.y - y];
      new BoardPainter(context, this.network.getScale(), this, { layer, glide: this.glide, seen }).paintAll(this.photo);
      context.restore();
    }
  }

  // ---- The view

  get cell() {
    const [left, top, right, bottom] = this.scene.box;
    const [gap, title] = this.layers.length > 1 ? [0.03 * (right - left), 0.12 * (right - left)] : [0, 0];
    return { left: left - gap / 2, top: top - title, width: right - left + gap, height: bottom - top + title };
  }

  shiftOf(layer) {
    const [{ width, height }, columns] = [this.cell, this.columns ?? 1];
    return [width * ((layer ?? 0) % columns), height * Math.floor((layer ?? 0) / columns)];
  }

  get box() {
    const [{ left, top, width, height }, columns] = [this.cell, this.columns ?? 1];
    return [left, top, left + columns * width, top + Math.ceil(this.layers.length / columns) * height];
  }

  // Width over height, for a page that shapes the container to the board. Layers that lie apart each get 330 pixels.
  aspect(pixels) {
    const [{ width, height }, count] = [this.cell, this.layers.length];
    const columns = Math.max(1, Math.min(count, Math.floor(pixels / 330)));
    return columns * width / (Math.ceil(count / columns) * height);
  }

  measured() {
    return `${this.holder.clientWidth} ${this.holder.clientHeight}`;
  }

  fitting([left, top, right, bottom]) {
    const scale = Math.min(this.holder.clientWidth / (right - left), this.holder.clientHeight / (bottom - top), LARGEST_SCALE);
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
  }

  // It is in the units of `pos`, so that it suits the next board too. Its parts are the board's own business.
  get view() {
    const { scale } = this.scene;
    return this.at ? { x: this.at.x / scale, y: this.at.y / scale, scale: this.at.scale * scale, isFitted: this.isFitted, size: this.size } : this.wanted;
  }

  set view(view) {
    this.wanted = view;
    this.settle();
  }

  // With the number of a pane, that layer of a track fills the view.
  fit(pane) {
    this.view = null;
    if (pane === undefined || !this.at) return;
    const [left, top, right, bottom] = this.scene.panes[pane].box;
    this.moveTo(this.fitting([left - 10, top - 45, right + 10, bottom + 10]));
  }

  zoom(factor) {
    if (!this.at) return;
    const scale = Math.min(4, Math.max(this.at.scale * factor, 0.4 * this.fitting(this.box).scale));
    const { x, y } = (factor > 1 && this.shown.picked && this.whereIs(this.shown.picked)) || this.at;
    this.moveTo({ x, y, scale });
  }

  // By pixels.
  pan(right, down) {
    if (this.at) this.moveTo({ ...this.at, x: this.at.x - right / this.at.scale, y: this.at.y - down / this.at.scale });
  }

  // Bring a place or an edge into view, if it is out of it.
  reveal(thing) {
    const [spot, { left, top, right, bottom }] = [this.onScreen(thing), this.holder.getBoundingClientRect()];
    if (spot && (spot.x < left || spot.x > right || spot.y < top || spot.y > bottom)) this.moveTo({ ...this.whereIs(thing), scale: this.at.scale });
  }

  dragged() {
    this.wasDragged = true;
    this.moveTo({ ...this.network.getViewPosition(), scale: this.at.scale });
  }

  // The board cannot be moved out of its frame: what is larger than the frame fills it, and what is smaller stays inside.
  moveTo({ x, y, scale }) {
    const [[left, top, right, bottom], { clientWidth, clientHeight }] = [this.box, this.holder];
    const within = (value, low, high, pixels) => {
      const ends = [low + pixels / scale / 2, high - pixels / scale / 2];
      return Math.min(Math.max(value, Math.min(...ends)), Math.max(...ends));
    };
    this.place({ x: within(x, left, right, clientWidth), y: within(y, top, bottom, clientHeight), scale }, false);
  }

  place(at, isFitted) {
    Object.assign(this, { at, isFitted });
    this.wanted = this.view;
    // While all of the board is in view, a swipe scrolls the page.
    const canDrag = at.scale > 1.01 * this.fitting(this.box).scale;
    if (canDrag !== this.canDrag) this.network.setOptions({ interaction: { dragView: (this.canDrag = canDrag) } });
    for (const each of [this.canvas, this.holder.firstChild]) each.style.touchAction = canDrag ? "none" : "manipulation";
    this.network.moveTo({ position: { x: at.x, y: at.y }, scale: at.scale });
    this.redraw();
  }

  // Take up the container's size and the wanted view. A fitted view is kept while it still suits, so that edits do not shake the board.
  settle() {
    const { clientWidth, clientHeight } = this.holder;
    this.size = this.measured();
    if (!clientWidth || !clientHeight || !this.network) return;
    const { width, height } = this.cell;
    const scales = this.layers.map((_, at) => Math.min(clientWidth / (width * (at + 1)), clientHeight / (height * Math.ceil(this.layers.length / (at + 1)))));
    this.columns = 1 + scales.indexOf(Math.max(...scales));
    this.network.setSize("100%", "100%");
    const [{ wanted, box }, { scale }] = [this, this.scene];
    const [fitted, at] = [this.fitting(box), wanted && { x: wanted.x * scale, y: wanted.y * scale, scale: wanted.scale / scale }];
    if (wanted && !wanted.isFitted) return this.place(at, false);
    const reach = (axis) => Math.max(...[0, 2].map((side) => Math.abs(box[axis + side] - [at.x, at.y][axis]))) - 18;
    const suits = wanted?.size === this.size && at.scale > 0.7 * fitted.scale && 2 * reach(0) * at.scale <= clientWidth && 2 * reach(1) * at.scale <= clientHeight;
    this.place(suits ? at : fitted, true);
  }

  // ---- Pointing

  // A track's rows may have been moved apart for side routes, and its layers lie in panes.
  toScene({ x, y, layer }) {
    const { shift = [0, 0], lanes = [] } = this.scene.panes?.find((pane) => pane.layer === layer) ?? this.scene.panes?.[0] ?? {};
    const { scale, look } = this.scene;
    const row = y * scale / look.tile;
    const raised = lanes.reduce((sum, [above, extra]) => sum + extra * Math.min(Math.max(above + 1 - row, 0), 1), 0);
    return { x: x * scale + shift[0], y: (row - raised) * look.tile + shift[1] };
  }

  toFile({ x, y }) {
    const { scale, look, panes = [] } = this.scene;
    const outside = ({ box: [left, top, right, bottom] }) => Math.max(left - x, x - right, top - y, y - bottom);
    const { shift = [0, 0], lanes = [], layer } = panes.toSorted((a, b) => outside(a) - outside(b))[0] ?? {};
    let row = (y - shift[1]) / look.tile;
    for (const [above, extra] of lanes.toReversed()) row += extra * Math.min(Math.max((above + 1 - row) / (1 + extra), 0), 1);
    return { x: (x - shift[0]) / scale, y: row * look.tile / scale, layer: panes.length > 1 ? layer : null };
  }

  pointAt({ clientX, clientY }) {
    const { left, top } = this.holder.getBoundingClientRect();
    const found = this.thingAt(this.network.DOMtoCanvas({ x: clientX - left, y: clientY - top }));
    return { x: found.x, y: found.y, place: found.place?.number === undefined ? null : found.place.name, edge: found.edge?.id ?? null, layer: found.layer, drawn: found.place ?? found.edge };
  }

  // An edge that lies over a place comes first, except in the place's middle. What is lit comes before all else.
  thingAt(point) {
    const [{ left, top, width, height }, columns, { marked }] = [this.cell, this.columns ?? 1, this.shown];
    const cell = Math.min(Math.max(Math.floor((point.x - left) / width), 0), columns - 1) + columns * Math.max(Math.floor((point.y - top) / height), 0);
    const pane = this.layers[Math.min(cell, this.layers.length - 1)];
    const [x, y] = this.shiftOf(pane).map((shift, axis) => [point.x, point.y][axis] - shift);
    const pixel = 1 / this.network.getScale();
    const least = (things, measure) => things.reduce((best, thing) => (measure(thing) < best[1] ? [thing, measure(thing)] : best), [null, Infinity]);
    const [place, away] = least(this.placesIn(pane), (each) =>
      (each.outline === "disc" ? Math.hypot(each.x - x, each.y - y) : Math.max(Math.abs(each.x - x), Math.abs(each.y - y))) / each.size);
    const isLitPlace = place && marked?.places?.some((name) => name === place.name || name.startsWith(`${place.name}:`));
    const isOnPlace = away <= (place?.outline === "disc" ? 0.48 : 0.44);
    const isOver = ({ style }) => this.scene.kind === "track" && !(style in this.scene.look.levels);
    const edges = this.edgesIn(pane).filter((edge) => !isOnPlace || (isOver(edge) && away > 0.24 && !isLitPlace));
    const reach = (edge) => Math.max(edge.style === "track" ? 13 : 7, (isOnPlace ? 3 : marked?.edges?.includes(edge.id) ? 14 : 7) * pixel);
    const [edge, gap] = least(edges, (each) => distanceToLine(x, y, each.line) / reach(each));
    const found = this.toFile({ x, y });
    if (gap <= 1 && !(isLitPlace && away <= 0.5 && !marked.edges?.includes(edge.id))) return { ...found, edge, layer: pane ?? found.layer };
    // A finger is wider than a small place.
    if (!place || away > Math.max(0.5, isLitPlace ? 16 * pixel / place.size : 0)) return found;
    const wedges = pane === null && this.scene.layers?.length > 1 && away > 0.12;
    const turn = (Math.atan2(x - place.x, place.y - y) / (2 * Math.PI) + 1) % 1;
    return { ...found, place, layer: wedges ? Math.floor(turn * this.scene.layers.length) : pane ?? found.layer };
  }

  // In the scene's units. A place may be a slot, such as "5:2", or come with a `layer`.
  whereIs({ place, edge, layer, x, y }) {
    const shifted = (spot, pane) => ({ ...spot, x: spot.x + this.shiftOf(pane)[0], y: spot.y + this.shiftOf(pane)[1] });
    if (place !== undefined && place !== null) {
      const slot = !Object.hasOwn(this.scene.places, place) && /^(.*):(\d+)$/s.exec(place);
      const [name, own] = slot ? [slot[1], Number(slot[2])] : [place, layer];
      if (!Object.hasOwn(this.scene.places, name)) return null;
      const found = this.scene.places[name];
      const wedge = this.layers[0] === null && this.scene.layers?.length > 1 && this.scene.wedges[own];
      if (wedge) return { x: found.x + wedge.spot[0] * found.size, y: found.y + wedge.spot[1] * found.size, radius: 0.14 * found.size };
      return shifted({ x: found.x, y: found.y, radius: found.size / 2 }, this.layers[0] === null ? null : own ?? 0);
    }
    if (edge === undefined || edge === null) return { ...this.toScene({ x, y, layer }), radius: this.scene.look.tile / 2 };
    const isIt = (each) => each?.id === edge || each?.name === edge;
    const pane = this.layers.find((each) => this.edgesIn(each).some(isIt));
    if (pane === undefined) return null;
    const shares = Array.from({ length: 39 }, (_, at) => 0.5 + (at % 2 ? 1 : -1) * Math.ceil(at / 2) / 40);
    const spots = pointsAlong(this.edgesIn(pane).find(isIt).line, shares).map(([x, y]) => shifted({ x, y, radius: 8 }, pane));
    const picks = (spot, slack) => [[slack, 0], [-slack, 0], [0, slack], [0, -slack]].every(([x, y]) => isIt(this.thingAt({ x: spot.x + x, y: spot.y + y }).edge));
    return spots.find((spot) => picks(spot, 1.5 / this.network.getScale())) ?? spots.find((spot) => picks(spot, 0)) ?? spots[0];
  }

  // In client pixels, or null for what is not on the board.
  onScreen(thing) {
    const [spot, { left, top }] = [this.whereIs(thing), this.holder.getBoundingClientRect()];
    if (!spot) return null;
    const { x, y } = this.network.canvasToDOM(spot);
    return { x: left + x, y: top + y, radius: spot.radius * this.network.getScale() };
  }

  // The nearest place in a direction, with those straight ahead preferred; the place itself if there is none.
  beside(place, [right, down]) {
    const from = this.scene.places[place];
    const costs = this.allPlaces.map(({ x, y, number }) => {
      const [ahead, aside] = [(x - from.x) * right + (y - from.y) * down, (x - from.x) * down - (y - from.y) * right];
      return ahead > 0.2 * from.size && number !== undefined ? ahead + 3 * Math.abs(aside) : Infinity;
    });
    const least = costs.reduce((a, b) => Math.min(a, b), Infinity);
    return least < Infinity ? this.allPlaces[costs.indexOf(least)].name : place;
  }

  // The edges that start or end at a place, as they are drawn: each has its name, and most have an id.
  edgesAt(place) {
    return this.allEdges.filter(({ between }) => between.includes(place));
  }
}

function distanceToLine(x, y, line) {
  let least = Infinity;
  for (let at = 2; at < line.length; at += 2) {
    const [dx, dy, px, py] = [line[at] - line[at - 2], line[at + 1] - line[at - 1], x - line[at - 2], y - line[at - 1]];
    const share = Math.min(Math.max((px * dx + py * dy) / (dx * dx + dy * dy || 1), 0), 1);
    least = Math.min(least, Math.hypot(px - share * dx, py - share * dy));
  }
  return least;
}
