// The offline pages' two kinds of board, behind the few methods that the studio's gestures need.
// `places` names each tile or site, `spots` says where it is, and an edge is known by its `serial`.

const PICKED = "#e69f00";

class EditableTrack extends BoardView {
  constructor(container, scene) {
    super(container, scene, () => {});
    this.spots = scene.tiles.map(({ x, y, size }) => ({ x, y, radius: size / 2 }));
  }

  paint(shades, picked, serial) {
    const { tiles, places, network } = this.scene;
    if (serial !== this.serial) {
      for (const edge of network.edges.filter((each) => each.serial !== undefined && [serial, this.serial].includes(each.serial))) {
        const glow = { enabled: edge.serial === serial, color: PICKED, size: 12, x: 0, y: 0 };
        this.network.body.data.edges.update({ id: edge.id, shadow: glow });
      }
      this.serial = serial;
    }
    const blank = { fill: "#fdfdfd", text: "" };
    this.show(shades && tiles.map((tile, at) => shades[tile.name] ?? shades[places[at]] ?? blank), picked);
  }

  serialAt(pointer) {
    return this.thingAt(pointer).edge?.serial;
  }
}

class EditableMap extends MapView {
  constructor(container, scene) {
    // All layers are edited together, so they are drawn as one; choke points would be taken for picks.
    const sites = scene.sites.map((site) => ({ ...site, choke: false }));
    super(container, { ...scene, sites }, false, () => {});
    this.spots = sites.map(({ x, y }) => ({ x, y, radius: RADIUS + 4 }));
  }

  paint(shades, picked, serial) {
    if (serial !== this.serial) this.lanes = null;
    Object.assign(this, { shades, serial });
    this.show(this.scene.frame, (site) => shades?.[site.name]?.fill ?? ((!shades && site.color) || "#fdfdfd"), picked);
  }

  bridges() {
    return super.bridges().map((edge) => {
      const { bridge } = edge.line;
      if (bridge === this.serial) return { ...edge, color: PICKED, width: 9 };
      if (bridge < 0) return { ...edge, color: "#111111", width: 3, dashes: [6, 12] };
      return this.scene.added.includes(bridge) ? { ...edge, color: "#111111", width: 8 } : edge;
    });
  }

  drawSite(context, disc, scale) {
    super.drawSite(context, disc, scale);
    const { name, label } = this.scene.sites[disc.site];
    const text = this.shades?.[name]?.text;
    if (text && scale > 0.45) this.write(context, text, disc.x, disc.y + (label.length > 5 ? 0 : RADIUS + 13), 19);
  }

  serialAt(pointer) {
    const bridge = this.thingAt(pointer).line?.bridge;
    return bridge >= 0 ? bridge : undefined;
  }
}

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// One of the two boards. A sheet of glass over it takes the pointer, and carries the marks of a gesture.
class Side {
  constructor(name) {
    Object.assign(this, { name, container: byId(`${name}-drawing`), glass: byId(`${name}-board`), board: null });
    this.glass.side = this;
  }

  draw(scene) {
    this.board?.destroy();
    this.board = new (scene.kind === "map" ? EditableMap : EditableTrack)(this.container, scene);
    // The board has just given its container a shape, which the canvas would only follow later.
    this.board.network.setSize("100%", "100%");
    this.board.fit();
  }

  get view() {
    return { position: this.board.network.getViewPosition(), scale: this.board.network.getScale() };
  }

  pointer({ clientX, clientY }) {
    const { left, top } = this.glass.getBoundingClientRect();
    const DOM = { x: clientX - left, y: clientY - top };
    return { DOM, canvas: this.board.network.DOMtoCanvas(DOM) };
  }

  // The number of the tile or site under the pointer, or null.
  spotAt({ canvas }) {
    const at = this.board.spots.findIndex(({ x, y, radius }) => Math.max(Math.abs(x - canvas.x), Math.abs(y - canvas.y)) <= radius);
    return at >= 0 && this.place(at) !== null ? at : null;
  }

  place(at) {
    return this.board.scene.places[at] ?? null;
  }

  spotOf(place) {
    const at = this.board.scene.places.indexOf(place);
    return at < 0 || place === null ? null : at;
  }

  onScreen(at) {
    const spot = this.board.spots[at];
    return { ...this.board.network.canvasToDOM(spot), radius: Math.max(5, spot.radius * this.view.scale) };
  }

  mark(rings, line) {
    const circles = rings.filter((at) => at !== null).map((at) => this.onScreen(at)).map(({ x, y, radius }) => svg("circle", { cx: x, cy: y, r: radius }));
    this.glass.replaceChildren(...circles, ...(line ? [svg("line", { x1: line[0].x, y1: line[0].y, x2: line[1].x, y2: line[1].y })] : []));
  }
}
