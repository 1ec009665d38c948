"use strict";

const RADIUS = 31;
const INK = "#1c2230";
const EMPTY = "#ffffff";

// Draws one map. vis-network draws the bridges and handles the view; the sites are drawn over them.
// With its layers merged, a site has a wedge for each. Side by side, each layer is a copy of the map.
class MapView {
  constructor(container, scene, apart, onPick) {
    Object.assign(this, { container, scene, apart, discs: [], picked: null });
    const span = (axis) => [Math.min, Math.max].map((pick) => pick(...scene.sites.map((site) => site[axis])));
    [[this.left, this.right], [this.top, this.bottom]] = [span("x"), span("y")];
    this.pane = { w: this.right - this.left + 150, h: this.bottom - this.top + (apart ? 210 : 130) };
    const copies = apart ? scene.layers.length : 1;
    this.columns = Math.min(copies, Math.ceil(Math.sqrt(1.4 * copies)));
    this.size = { w: this.columns * this.pane.w, h: Math.ceil(copies / this.columns) * this.pane.h };
    container.style.aspectRatio = Math.min(3, Math.max(1.15, this.size.w / this.size.h));

    const nodes = Array.from({ length: copies }).flatMap((_, pane) =>
      scene.sites.map((_, site) => ({ id: `${site} ${pane}`, ...this.centre(site, pane) })));
    this.edges = new vis.DataSet();
    this.network = new vis.Network(container, { nodes, edges: this.edges }, {
      physics: false,
      nodes: { shape: "dot", size: RADIUS, color: "transparent", borderWidth: 0, chosen: false },
      edges: { chosen: false, font: { size: 20, strokeWidth: 6 } },
      interaction: { dragNodes: false, zoomView: false },
    });
    this.network.on("afterDrawing", (context) => this.draw(context));
    this.network.on("resize", () => setTimeout(() => this.fit()));
    this.network.on("click", ({ pointer }) => onPick(this.thingAt(pointer)));
    this.fit();
  }

  centre(site, pane) {
    const { x, y } = this.scene.sites[site];
    return { x: x + (pane % this.columns) * this.pane.w, y: y + Math.floor(pane / this.columns) * this.pane.h };
  }

  destroy() {
    this.network.destroy();
    this.network = null;
  }

  fit() {
    const { clientWidth, clientHeight } = this.container;
    this.network?.moveTo({
      position: { x: this.left - 75 + this.size.w / 2, y: this.top - (this.apart ? 130 : 60) + this.size.h / 2 },
      scale: Math.min(clientWidth / this.size.w, clientHeight / this.size.h, 1.3),
    });
  }

  zoom(factor) {
    const position = this.picked === null ? this.network.getViewPosition() : this.centre(this.picked, 0);
    this.network.moveTo({ position, scale: this.network.getScale() * factor });
  }

  // `shade` gives a site's colour, or nothing if its pieces are to be shown.
  show(frame, shade, picked) {
    const discs = new Map();
    for (const [site, layer] of frame.slots) {
      const pane = this.apart ? layer : 0;
      const key = `${site} ${pane}`;
      if (!discs.has(key)) discs.set(key, { site, ...this.centre(site, pane), stacks: [], pawns: [] });
      const [owner, height] = frame[`slot ${site} ${layer}`];
      discs.get(key).stacks.push({ layer, owner, height });
    }
    for (const [site, seat] of frame.pawns ?? []) discs.get(`${site} 0`)?.pawns.push(seat);
    Object.assign(this, { discs: [...discs.values()], shade, picked });
    if (frame.lanes !== this.lanes) {
      this.lanes = frame.lanes;
      this.edges.clear();
      this.edges.add(this.bridges());
    }
    this.network.redraw();
  }

  // The lanes are arcs. Those of one bridge between the same two discs are drawn as one line.
  bridges() {
    const lines = new Map();
    for (const [source, target, layer, bridge, owner, facts] of this.lanes) {
      const pane = this.apart ? layer : 0;
      const [from, to] = source < target ? [source, target] : [target, source];
      const key = [from, to, pane, bridge].join(" ");
      if (!lines.has(key)) lines.set(key, { from, to, pane, bridge, owner, facts, layers: new Set(), ways: new Set() });
      lines.get(key).layers.add(layer);
      lines.get(key).ways.add(source === from ? "to" : "from");
    }
    const parallel = Map.groupBy(lines.values(), ({ from, to, pane }) => [from, to, pane].join(" "));
    return [...parallel.values()].flatMap((group) => group.map((line, at) => {
      const bend = (at - (group.length - 1) / 2) * 0.22 || this.detour(line);
      const share = this.apart ? 1 : line.layers.size / this.scene.layers.length;
      const numbers = Object.values(line.facts).filter((value) => /^-?[0-9]+$/.test(value));
      return {
        line,
        from: `${line.from} ${line.pane}`,
        to: `${line.to} ${line.pane}`,
        color: line.owner ? seatColor(line.owner) : "#98a1b1",
        width: line.owner ? 9 : 2 + 4 * share,
        dashes: share < 1 && [10, 10],
        arrows: line.ways.size === 1 ? { [[...line.ways][0]]: { enabled: true, scaleFactor: line.owner ? 0.6 : 1.1 } } : "",
        smooth: bend !== 0 && { type: bend > 0 ? "curvedCW" : "curvedCCW", roundness: Math.abs(bend) },
        label: numbers.length === 1 && !this.apart && this.lanes.length < 400 ? numbers[0] : undefined,
      };
    }));
  }

  // A bridge bends away from a site that a straight line would cross.
  detour({ from, to, pane }) {
    const [a, b] = [from, to].map((site) => this.centre(site, pane));
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const length = Math.hypot(dx, dy);
    for (const { x, y } of length > 150 ? this.discs : []) {
      const along = ((x - a.x) * dx + (y - a.y) * dy) / length;
      const beside = ((y - a.y) * dx - (x - a.x) * dy) / length;
      if (along > 1 && along < length - 1 && Math.abs(beside) < 1.5 * RADIUS) return (beside > 0 ? 1 : -1) * Math.min(0.5, 100 / length);
    }
    return 0;
  }

  thingAt({ canvas, DOM }) {
    const disc = this.discs.find(({ x, y }) => Math.hypot(x - canvas.x, y - canvas.y) <= RADIUS);
    const edge = this.network.getEdgeAt(DOM);
    return disc ? { site: disc.site } : edge === undefined ? {} : { line: this.edges.get(edge).line };
  }

  draw(context) {
    const scale = this.network.getScale();
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    for (const disc of this.discs) this.drawSite(context, disc, scale);
    if (this.apart) this.scene.layers.forEach((name, pane) => {
      const x = (this.left + this.right) / 2 + (pane % this.columns) * this.pane.w;
      this.write(context, name, x, this.top - 90 + Math.floor(pane / this.columns) * this.pane.h, 14 / scale);
    });
  }

  drawSite(context, { site, x, y, stacks, pawns }, scale) {
    const { color, choke } = this.scene.sites[site];
    const shade = this.shade(this.scene.sites[site]);
    const wedges = this.apart || shade ? 1 : this.scene.layers.length;
    const radius = wedges > 1 ? 1.3 * RADIUS : RADIUS;
    for (const { layer, owner, height } of shade ? [{ height: 0 }] : stacks) {
      const [start, end] = [0, 1].map((side) => 2 * Math.PI * ((wedges > 1 ? layer : 0) + side) / wedges - Math.PI / 2);
      context.beginPath();
      if (wedges > 1) context.moveTo(x, y);
      context.arc(x, y, radius, start, end);
      context.closePath();
      context.fillStyle = EMPTY; // stays if the colour is not one that the browser knows
      context.fillStyle = shade || (owner ? seatColor(owner) : color);
      context.fill();
      Object.assign(context, { strokeStyle: "#566072", lineWidth: 1.2 });
      context.stroke();
      const [middle, out] = [(start + end) / 2, wedges > 1 ? 0.68 * radius : 0];
      const mark = height === 2 && wedges > 1 ? "\u25cf" : height;
      if (height > 1) this.write(context, mark, x + out * Math.cos(middle), y + out * Math.sin(middle), wedges > 1 ? 13 : 30);
    }
    if (site === this.picked || (shade && choke)) {
      context.beginPath();
      context.arc(x, y, radius + 5, 0, 2 * Math.PI);
      Object.assign(context, { strokeStyle: site === this.picked ? "#6a51a3" : INK, lineWidth: 4 });
      context.stroke();
    }
    const room = wedges > 1 ? 2 : shade || stacks[0].height < 2 ? 5 : 0;
    if (scale >= 0.3) this.drawLabel(context, { site, x, y, radius }, room, scale);
    pawns.forEach((seat, at) => {
      const angle = (at - (pawns.length - 1) / 2) * Math.min(0.85, 4.5 / pawns.length);
      this.drawPawn(context, seat, x + radius * Math.sin(angle), y - radius * Math.cos(angle));
    });
  }

  drawPawn(context, seat, x, y) {
    context.beginPath();
    context.arc(x, y, 13, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: seatColor(seat), strokeStyle: INK, lineWidth: 1.5 });
    context.fill();
    context.stroke();
    this.write(context, seat, x, y + 1, 15);
  }

  // It stands under the disc if it has more letters than there is room for inside.
  drawLabel(context, { site, x, y, radius }, room) {
    const { label } = this.scene.sites[site];
    if (label.length <= room) return this.write(context, label, x, y, label.length > 3 ? 18 : 21);
    const lines = label.length > 14 ? label.match(/^(.{1,14}) (.+)$/)?.slice(1) ?? [label] : [label];
    lines.forEach((line, at) => this.write(context, line.length > 14 ? `${line.slice(0, 13)}\u2026` : line, x, y + radius + 14 + 19 * at, 18));
  }

  write(context, text, x, y, size) {
    Object.assign(context, { font: `600 ${size}px system-ui, sans-serif`, strokeStyle: "#fff", lineWidth: size / 4, fillStyle: INK });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}
