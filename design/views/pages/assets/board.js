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
    const earlier = this.shown;
    const { before } = shown;
    const contents = shown.contents ?? this.scene.start;
    this.shown = { ...shown, contents };
    if (contents === earlier.contents && before === earlier.before) return;
    this.allPlaces = this.placesOf(contents);
    this.allEdges = this.edgesOf(contents);
    const movesIn = (layer) => movesBetween(inLayer(before, layer), inLayer(contents, layer), this.scene);
    this.moved = before ? this.layers.map(movesIn) : null;
    this.startGlide();
  }

  // Those that only the base has come after the others, and have no number. A site that has merged away is left out.
  placesOf(contents) {
    const { names, places, kind } = this.scene;
    const numbers = new Map(names.map((name, number) => [name, number]));
    const removed = Object.keys(places).filter((name) => !numbers.has(name));
    return [...names, ...removed]
      .map((name) => ({ ...places[name], name, number: numbers.get(name), held: contents.places[numbers.get(name)] ?? {} }))
      .filter(({ held }) => kind === "track" || held.slots);
  }

  // In the order of painting. A map's bridges change in play, so its contents have them.
  edgesOf({ bridges }) {
    const { edges, ids, kind, look } = this.scene;
    if (kind === "map" && bridges) {
      return Object.values(bridges).map((each) => ({ ...each, name: `bridge ${each.between.join(" -- ")}`, id: each.number }));
    }
    const level = ({ style }) => look.levels[style] ?? 9;
    return Object.entries(edges).map(([name, edge]) => ({ ...edge, name, id: ids[name] })).sort((a, b) => level(a) - level(b));
  }

  startGlide() {
    cancelAnimationFrame(this.frame);
    const hasMoves = this.moved?.some(({ moves }) => moves.length);
    this.glide = hasMoves && !matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1;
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
    const from = this.network.DOMtoCanvas({ x: 0, y: 0 });
    const to = this.network.DOMtoCanvas({ x: this.holder.clientWidth, y: this.holder.clientHeight });
    for (const layer of this.layers) {
      const [x, y] = this.shiftOf(layer);
      context.save();
      context.translate(x, y);
      const seen = [from.x - x, from.y - y, to.x - x, to.y - y];
      new BoardPainter(context, this.network.getScale(), this, { layer, glide: this.glide, seen }).paintAll(this.photo);
      context.restore();
    }
  }

  pointAt({ clientX, clientY }) {
    const { left, top } = this.holder.getBoundingClientRect();
    const { x, y, layer, place, edge } = this.thingAt(this.network.DOMtoCanvas({ x: clientX - left, y: clientY - top }));
    const isInPlay = place?.number !== undefined;
    return { x, y, layer, place: isInPlay ? place.name : null, edge: edge?.id ?? null, drawn: place ?? edge };
  }

  // What is lit comes before all else, and has a wider reach, as a finger is wider than a small place.
  thingAt(onCanvas) {
    const { marked } = this.shown;
    const pane = this.layerAt(onCanvas);
    const [right, down] = this.shiftOf(pane);
    const point = { x: onCanvas.x - right, y: onCanvas.y - down };
    const found = sceneToFile(this.scene, point);

    const [place, away] = smallestBy(this.placesIn(pane), (each) => distanceToPlace(point, each));
    const isLit = place && marked?.places?.some((name) => name === place.name || name.startsWith(`${place.name}:`));
    const isOnPlace = away <= (place?.outline === "disc" ? 0.48 : 0.44);
    // An edge that lies over a place comes first, except in the place's middle.
    const edge = isOnPlace && (isLit || away <= 0.24) ? null : this.edgeAt(point, pane, isOnPlace);
    const yieldsToPlace = edge && isLit && away <= 0.5 && !marked.edges?.includes(edge.id);
    if (edge && !yieldsToPlace) return { ...found, edge, layer: pane ?? found.layer };

    const reach = isLit ? Math.max(0.6, 16 / this.network.getScale() / place.size) : 0.5;
    if (away > reach) return found;
    if (!this.hasWedges || away <= 0.12) return { ...found, place, layer: pane ?? found.layer };
    const turn = (Math.atan2(point.x - place.x, place.y - point.y) / (2 * Math.PI) + 1) % 1; // clockwise from the top
    return { ...found, place, layer: Math.floor(turn * this.scene.layers.length) };
  }

  // The nearest within its reach, or null.
  edgeAt(point, pane, isOnPlace) {
    const { kind, look } = this.scene;
    const liesOverPlaces = ({ style }) => kind === "track" && !(style in look.levels);
    const reachOf = ({ id, style }) => {
      const pixels = this.shown.marked?.edges?.includes(id) ? 14 : 7;
      return Math.max(style === "track" ? 13 : 7, (isOnPlace ? 3 : pixels) / this.network.getScale());
    };
    const edges = this.edgesIn(pane).filter((edge) => !isOnPlace || liesOverPlaces(edge));
    const [edge, gap] = smallestBy(edges, (each) => distanceToLine(point, each.line) / reachOf(each));
    return gap <= 1 ? edge : null;
  }

  get hasWedges() {
    return this.layers[0] === null && this.scene.layers?.length > 1;
  }

  // In the scene's units, or null for what is not on the board.
  whereIs({ place = null, edge = null, layer, x, y }) {
    if (place !== null) return this.spotOfPlace(place, layer);
    if (edge !== null) return this.spotOfEdge(edge);
    if (x === undefined) return null;
    return { ...fileToScene(this.scene, { x, y, layer }), radius: this.scene.look.tile / 2 };
  }

  // It may be a slot, such as "5:2".
  spotOfPlace(name, layer) {
    if (!Object.hasOwn(this.scene.places, name)) {
      const slot = /^(.*):(\d+)$/s.exec(name);
      return slot && this.spotOfPlace(slot[1], Number(slot[2]));
    }
    const { x, y, size } = this.scene.places[name];
    const wedge = this.hasWedges && this.scene.wedges[layer];
    if (wedge) return { x: x + wedge.spot[0] * size, y: y + wedge.spot[1] * size, radius: 0.14 * size };
    const [right, down] = this.shiftOf(this.layers[0] === null ? null : layer);
    return { x: x + right, y: y + down, radius: size / 2 };
  }

  // By its id or name. It is the point nearest to its middle at which a click picks it.
  spotOfEdge(edge) {
    const isIt = (each) => each?.id === edge || each?.name === edge;
    const pane = this.layers.find((each) => this.edgesIn(each).some(isIt));
    if (pane === undefined) return null;
    const { line } = this.edgesIn(pane).find(isIt);
    const [right, down] = this.shiftOf(pane);
    const shares = [0.5];
    for (let step = 1; step < 20; step += 1) shares.push(0.5 + step / 40, 0.5 - step / 40);
    const spots = shares.map((share) => pointAlong(line, share)).map(([x, y]) => ({ x: x + right, y: y + down, radius: 8 }));
    const picksIt = ({ x, y }, slack) => {
      const clicks = [{ x: x + slack, y }, { x: x - slack, y }, { x, y: y + slack }, { x, y: y - slack }];
      return clicks.every((click) => isIt(this.thingAt(click).edge));
    };
    const slack = 1.5 / this.network.getScale(); // a click is rounded to a pixel
    return spots.find((spot) => picksIt(spot, slack)) ?? spots.find((spot) => picksIt(spot, 0)) ?? spots[0];
  }

  // In client pixels, or null for what is not on the board.
  onScreen(thing) {
    const spot = this.whereIs(thing);
    if (!spot) return null;
    const { left, top } = this.holder.getBoundingClientRect();
    const { x, y } = this.network.canvasToDOM(spot);
    return { x: left + x, y: top + y, radius: spot.radius * this.network.getScale() };
  }

  // The nearest place in a direction, with those straight ahead preferred; the place itself if there is none.
  beside(place, [right, down]) {
    const from = this.scene.places[place];
    const [nearest] = smallestBy(this.allPlaces, ({ x, y, number }) => {
      const ahead = (x - from.x) * right + (y - from.y) * down;
      const aside = (x - from.x) * down - (y - from.y) * right;
      return ahead > 0.2 * from.size && number !== undefined ? ahead + 3 * Math.abs(aside) : Infinity;
    });
    return nearest?.name ?? place;
  }

  // The edges that start or end at a place, as they are drawn: each has its name, and most have an id.
  edgesAt(place) {
    return this.allEdges.filter(({ between }) => between.includes(place));
  }
}
