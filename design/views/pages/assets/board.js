"use strict";

// A board in a page, from scene/boards.py. It knows what is shown and what lies under a pointer.
// It fills its container, whose size the page sets. With `apart`, a map's layers lie side by side.
const openBoard = (container, scene, { apart = false } = {}) => new Board(container, scene, apart);

const GLIDE_MS = 420;

class Board extends BoardViewport {
  constructor(container, scene, apart) {
    super(container, scene, apart);
    Object.assign(this, { places: scene.names, shown: {}, moved: null, glide: 1 });
    this.photo = scene.backdrop && Object.assign(new Image(), { src: scene.backdrop.source, onload: () => this.redraw() });
    this.take({});
    this.settle();
  }

  destroy() {
    cancelAnimationFrame(this.frame);
    super.destroy();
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
    this.moved = shown.before ? this.layers.map((layer) => movesBetween(inLayer(shown.before, layer), inLayer(contents, layer), this.scene)) : null;
    this.startGlide();
  }

  startGlide() {
    cancelAnimationFrame(this.frame);
    this.glide = this.moved?.some(({ moves }) => moves.length) && !matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1;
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
    if (!place || away > Math.max(0.5, isLitPlace ? Math.max(0.6, 16 * pixel / place.size) : 0)) return found;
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
    if (edge === undefined || edge === null) return x === undefined ? null : { ...this.toScene({ x, y, layer }), radius: this.scene.look.tile / 2 };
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
