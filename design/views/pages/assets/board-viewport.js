"use strict";

// The canvas of a board, and which part of the board it shows. vis-network keeps the canvas and takes the drags.
// Board gives it `draw`, `shown`, `whereIs` and `onScreen`.
const LARGEST_SCALE = 1.7; // when fitted, so that a board of two squares is no poster

class BoardViewport {
  constructor(container, scene, apart) {
    Object.assign(this, { container, scene, wanted: null });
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
    this.watcher = new ResizeObserver(() => this.size === this.measured() || this.settle());
    this.watcher.observe(this.holder);
  }

  destroy() {
    this.watcher.disconnect();
    this.network?.destroy();
    this.network = null;
    this.holder.remove();
  }

  redraw() {
    if (this.holder.clientWidth) this.network?.redraw();
  }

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
}
