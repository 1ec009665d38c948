"use strict";

const ROAD = "#98a1b1";

// Paints one map with its contents; vis-network only handles the view.
// With its layers merged, a site has a wedge for each. Side by side, each layer is a copy of the map in its own pane.
class MapView {
  constructor(container, scene, apart, onPick) {
    Object.assign(this, { container, scene, apart, discs: [], lines: [], picked: null, marksChokes: true });
    const span = (axis) => [Math.min, Math.max].map((pick) => (scene.sites.length ? pick(...scene.sites.map((site) => site[axis])) : 0));
    [[this.left, this.right], [this.top, this.bottom]] = [span("x"), span("y")];
    this.pane = { w: this.right - this.left + 200, h: this.bottom - this.top + (apart ? 240 : 170) };
    const copies = apart ? scene.layers.length : 1;
    this.columns = Math.min(copies, Math.ceil(Math.sqrt(1.4 * copies * Math.min(1, this.pane.h / this.pane.w))));
    this.size = { w: this.columns * this.pane.w, h: Math.ceil(copies / this.columns) * this.pane.h };
    container.style.aspectRatio = Math.min(3, Math.max(1.15, this.size.w / this.size.h));

    this.network = new vis.Network(container, {}, { physics: false, interaction: { zoomView: false } });
    this.network.on("afterDrawing", (context) => this.draw(context));
    if (!apart) addBackdrop(this.network, scene.backdrop);
    this.network.on("resize", () => setTimeout(() => this.fit()));
    this.network.on("click", ({ pointer }) => onPick(this.thingAt(pointer)));
    this.fit();
  }

  inPane(pane, x, y) {
    return { x: x + (pane % this.columns) * this.pane.w, y: y + Math.floor(pane / this.columns) * this.pane.h };
  }

  destroy() {
    this.network.destroy();
    this.network = null;
  }

  fit() {
    const { clientWidth, clientHeight } = this.container;
    if (!clientWidth) return; // it is hidden
    this.network?.moveTo({
      position: { x: this.left - 100 + this.size.w / 2, y: this.top - (this.apart ? 150 : 75) + this.size.h / 2 },
      scale: Math.min(clientWidth / this.size.w, clientHeight / this.size.h, 1.3),
    });
  }

  zoom(factor) {
    const { x, y } = this.scene.sites[this.picked] ?? this.network.getViewPosition();
    this.network.moveTo({ position: { x, y }, scale: this.network.getScale() * factor });
  }

  // `shade` gives a site's colour, or nothing if its pieces are to be shown. What differs from `before` gets a halo.
  show({ places, bridges }, shade, picked, before = { places, bridges }) {
    this.discs = Object.entries(places).flatMap(([at, place]) => {
      const [site, slots] = [Number(at), Object.entries(place.slots ?? {})];
      const disc = (pane, own) =>
        ({ ...place, site, slots: own, isNew: place !== before.places[at], ...this.inPane(pane, this.scene.sites[site].x, this.scene.sites[site].y) });
      return this.apart ? slots.map(([layer, slot]) => disc(layer, [[0, slot]])) : [disc(0, slots)];
    });
    this.lines = Object.entries(bridges).flatMap(([key, bridge]) => {
      const line = (pane, own) =>
        ({ ...bridge, ...own, key, isNew: bridge !== before.bridges[key], curve: bridge.curve.map((point) => this.inPane(pane, ...point)) });
      const lanes = Object.entries(bridge.lanes);
      if (this.apart) return lanes.map(([layer, lane]) => line(layer, { ...lane, share: 1, badges: [] }));
      return [line(0, { share: lanes.length / this.scene.layers.length })];
    });
    Object.assign(this, { shade, picked });
    this.network.redraw();
  }

  thingAt({ canvas }) {
    const disc = this.discs.find(({ x, y }) => Math.hypot(x - canvas.x, y - canvas.y) <= this.scene.radius);
    if (disc) return { site: disc.site };
    const gaps = this.lines.map(({ curve: [start, control, end] }) => {
      const steps = Math.ceil(Math.hypot(end.x - start.x, end.y - start.y) / 4) + 8;
      const at = (axis, t) => (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * end[axis];
      return Math.min(...Array.from({ length: steps + 1 }, (_, step) => Math.hypot(at("x", step / steps) - canvas.x, at("y", step / steps) - canvas.y)));
    });
    const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
    return least < Math.max(10, 6 / this.network.getScale()) ? { bridge: this.lines[gaps.indexOf(least)].key } : {};
  }

  draw(context) {
    const [scale, { radius, layers }] = [this.network.getScale(), this.scene];
    this.larger = Math.min(1.7, Math.max(1, 0.62 / scale)); // marks and names stay legible on a large map
    context.save();
    for (const line of this.lines) this.drawLine(context, line);
    if (scale >= 0.2) for (const { badges, spot } of this.lines) drawBadges(context, badges, ...spot, 19 * this.larger);
    for (const disc of this.discs) this.drawSite(context, disc);
    for (const disc of this.discs) this.drawMarks(context, disc, scale);
    for (const { pawns, x, y } of this.discs) drawPawns(context, pawns, x, y - radius - 4, 14 * this.larger, 2.8 * radius * this.larger);
    if (this.apart) layers.forEach((name, pane) => {
      const { x, y } = this.inPane(pane, (this.left + this.right) / 2, this.top - 105);
      this.write(context, name, x, y, 14 / scale);
    });
    context.restore();
  }

  // A bridge that has an owner is wide, in that seat's colour. Its own colour stays in its badge, or else in a thread.
  strokes({ owner, color, share, badges, width = 5 }) {
    const dashes = share < 1 ? [10, 10] : [];
    if (owner) return [{ color: INK, width: 18, dashes }, { color: seatColor(owner), width: 14, dashes }, ...(color && !badges.length ? [{ color, width: 3, dashes }] : [])];
    if (color) return [{ color: "#566072", width: width + 2, dashes }, { color, width, dashes }];
    const isDense = this.lines.length > 2.2 * this.discs.length;
    return [{ color: ROAD, width: (isDense ? 0.5 : 1) * (2 + 4 * share), dashes }];
  }

  drawLine(context, line) {
    const [start, control, end] = line.way < 0 ? line.curve.toReversed() : line.curve;
    const strokes = this.strokes(line);
    const [angle, head] = [Math.atan2(end.y - control.y, end.x - control.x), line.way ? 14 + 0.8 * strokes[0].width : 0];
    const back = (length, turn = 0) => [end.x - length * Math.cos(angle + turn), end.y - length * Math.sin(angle + turn)];
    for (const { color, width, dashes = [] } of [...(line.isNew ? [{ color: JUST_CHANGED, width: 38 }] : []), ...strokes]) {
      Object.assign(context, { strokeStyle: color, lineWidth: width });
      context.setLineDash(dashes);
      context.beginPath();
      context.moveTo(start.x, start.y);
      context.quadraticCurveTo(control.x, control.y, ...back(0.8 * head));
      context.stroke();
    }
    context.setLineDash([]);
    if (!head) return;
    context.beginPath();
    for (const point of [back(0), back(head, 0.5), back(head, -0.5)]) context.lineTo(...point);
    context.fillStyle = (strokes[1] ?? strokes[0]).color;
    context.fill();
  }

  ring(context, { x, y }, grow, strokeStyle, lineWidth) {
    context.beginPath();
    context.arc(x, y, this.scene.radius + grow, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle, lineWidth });
    context.stroke();
  }

  get wedges() {
    return this.apart ? 1 : this.scene.layers.length;
  }

  drawSite(context, disc) {
    const { site, x, y, slots } = disc;
    const [{ color, fill, choke }, shade] = [this.scene.sites[site], this.shade(this.scene.sites[site])];
    const wedges = shade ? 1 : this.wedges;
    if (disc.isNew) this.ring(context, disc, 6, JUST_CHANGED, 14);
    for (const [layer, { owner }] of shade ? [[0, {}]] : slots) {
      context.beginPath();
      if (wedges > 1) context.moveTo(x, y);
      context.arc(x, y, this.scene.radius, ...[0, 1].map((side) => 2 * Math.PI * (Number(layer) + side) / wedges - Math.PI / 2));
      context.closePath();
      context.fillStyle = shade || (owner ? seatColor(owner) : fill);
      context.fill();
      Object.assign(context, { strokeStyle: "#566072", lineWidth: 1.2 });
      context.stroke();
    }
    if (color && !shade) this.ring(context, disc, -3, color, 4);
    if (disc.owner) this.ring(context, disc, 4, seatColor(disc.owner), 8);
    if (site === this.picked || (shade && choke && this.marksChokes)) this.ring(context, disc, 5, site === this.picked ? "#6a51a3" : INK, 4);
  }

  drawMarks(context, disc, scale) {
    const [{ site, x, y }, { radius }] = [disc, this.scene];
    const isShaded = this.shade(this.scene.sites[site]);
    const isWhole = isShaded || this.wedges === 1;
    let fits = this.scene.namesFit;
    for (const [layer, { height, piece, badges }] of isShaded ? [] : disc.slots) {
      const [angle, out] = [2 * Math.PI * (Number(layer) + 0.5) / this.wedges, isWhole ? 0 : 0.66 * radius];
      const [left, top] = [x + out * Math.sin(angle), y - out * Math.cos(angle)];
      const count = height < 2 ? "" : height === 2 && !isWhole && !piece ? "\u25cf" : String(height);
      // The sign keeps a stack of five from being taken for site 5.
      const mark = isWhole ? `${count && `\u00d7${count}`} ${piece}`.trim() : count + piece.slice(0, 1);
      const apart = mark && badges.length ? 9 : 0;
      if (mark) this.write(context, mark, left, top - apart, !isWhole ? 13 : piece ? 17 : 26, 1.8 * radius);
      drawBadges(context, badges, left, top + apart, 21 * this.larger);
      if (isWhole && (mark || badges.length)) fits = false;
    }
    if (scale >= 0.22) this.drawLabel(context, disc, fits, scale);
    const badges = disc.badges ?? [];
    drawBadges(context, badges, x + radius + 9 * badges.length * this.larger, y - (isWhole ? 0.7 * radius : 0), 21 * this.larger);
  }

  // It stands under the disc unless it `fits` inside.
  drawLabel(context, { site, x, y }, fits) {
    const [{ label }, size] = [this.scene.sites[site], 17 * this.larger];
    if (fits) return this.write(context, label, x, y, label.length > 3 ? 18 : 21);
    const lines = label.length > 12 ? label.match(/^(.{1,12}) (.+)$/)?.slice(1) ?? [label] : [label];
    lines.forEach((line, at) => this.write(context, line.length > 14 ? `${line.slice(0, 13)}\u2026` : line, x, y + this.scene.radius + size * (0.8 + at), size));
  }

  write(context, text, x, y, size, width) {
    setType(context, size);
    Object.assign(context, { strokeStyle: "#fff", lineWidth: size / 4, fillStyle: INK });
    context.strokeText(text, x, y, width);
    context.fillText(text, x, y, width);
  }
}
