// The offline pages' two kinds of board, behind the few methods that the studio's gestures need.
// `places` names each tile or site, `spots` says where it is, and an edge is known by its `serial`.

const PICKED = "#e69f00";

class EditableTrack extends BoardView {
  constructor(container, scene) {
    super(container, scene, () => {});
    this.spots = scene.tiles.map(({ x, y, size }) => ({ x, y, radius: size / 2 }));
  }

  paint(shades, serial) {
    const { tiles, places, network } = this.scene;
    if (serial !== this.serial) {
      for (const edge of network.edges.filter((each) => each.serial !== undefined && [serial, this.serial].includes(each.serial))) {
        const glow = { enabled: edge.serial === serial, color: PICKED, size: 12, x: 0, y: 0 };
        this.network.body.data.edges.update({ id: edge.id, shadow: glow });
      }
      this.serial = serial;
    }
    const blank = { fill: "#fdfdfd", text: "" };
    this.show(shades && tiles.map((tile, at) => shades[tile.name] ?? shades[places[at]] ?? blank), null);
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
    this.spots = sites.map(({ x, y }) => ({ x, y, radius: scene.radius + 4 }));
  }

  paint(shades, serial) {
    Object.assign(this, { shades, serial });
    this.show(this.scene.contents, (site) => shades?.[site.name]?.fill ?? ((!shades && site.color) || "#fdfdfd"), null);
  }

  strokes(line) {
    if (line.number === this.serial) return [{ color: PICKED, width: 9 }];
    if (line.number < 0) return [{ color: "#111111", width: 3, dashes: [6, 12] }];
    return this.scene.added.includes(line.number) ? [{ color: "#111111", width: 8 }] : super.strokes(line);
  }

  // A site's figure goes inside its disc, clear of the bridges.
  drawLabel(context, disc, fits, scale) {
    const { name, label } = this.scene.sites[disc.site];
    const { text, dark } = this.shades?.[name] ?? {};
    const lines = [fits ? label : "", scale > 0.5 ? text : ""].filter(Boolean);
    if (!fits) super.drawLabel(context, disc, fits);
    setType(context, 19);
    lines.forEach((line, at) => {
      context.font = `${line === label ? "600 19" : "14"}px system-ui, sans-serif`;
      context.fillStyle = dark ? "#fff" : INK;
      context.fillText(line, disc.x, disc.y + 19 * (at - (lines.length - 1) / 2), 1.7 * this.scene.radius);
    });
  }

  serialAt(pointer) {
    const bridge = this.scene.contents.bridges[this.thingAt(pointer).bridge]?.number;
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
    this.painted = null;
  }

  // A large board is slow to paint, so it is left alone while its colours stay.
  paint(shades, serial) {
    if (this.painted?.shades === shades && this.painted?.serial === serial) return;
    this.painted = { shades, serial };
    this.board.paint(shades, serial);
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

  // The nearest place in a direction, with those straight ahead preferred; `at` itself if there is none.
  beside(at, [right, down]) {
    const from = this.board.spots[at];
    const costs = this.board.spots.map(({ x, y }, other) => {
      const [ahead, aside] = [(x - from.x) * right + (y - from.y) * down, (x - from.x) * down - (y - from.y) * right];
      return ahead > 1 && this.place(other) !== null ? ahead + 3 * Math.abs(aside) : Infinity;
    });
    const least = Math.min(...costs);
    return least < Infinity ? costs.indexOf(least) : at;
  }

  onScreen(at) {
    const spot = this.board.spots[at];
    return { ...this.board.network.canvasToDOM(spot), radius: Math.max(5, spot.radius * this.view.scale) };
  }

  // `rings` are pairs of a spot and a class.
  mark(rings, line) {
    const marks = rings.filter(([at]) => at !== null).map(([at, style]) => {
      const { x, y, radius } = this.onScreen(at);
      const corner = this.board.scene.kind === "map" || this.board.scene.round ? radius : radius / 5;
      return svg("rect", { class: style, x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius, rx: corner });
    });
    this.glass.replaceChildren(...marks, ...(line ? [svg("line", { x1: line[0].x, y1: line[0].y, x2: line[1].x, y2: line[1].y })] : []));
  }
}
