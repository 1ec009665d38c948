"use strict";

// The canvas of a board, and which part of the board it shows. vis-network keeps the canvas and takes the drags.
// Board gives it `draw`, `shown`, `whereIs` and `onScreen`.
const LARGEST_SCALE = 1.7; // when fitted, so that a board of two squares is no poster

class BoardViewport {
  constructor(container, scene, apart) {
    Object.assign(this, { container, scene, wanted: null, columns: 1 });
    this.layers = apart ? scene.layers.map((_, layer) => layer) : [null];
    this.holder = Object.assign(document.createElement("div"), { className: "board" });
    Object.assign(this.holder.style, { position: "absolute", inset: 0 });
    if (getComputedStyle(container).position === "static") container.style.position = "relative";
    container.prepend(this.holder);
    this.network = new vis.Network(this.holder, {}, { autoResize: false, physics: false, interaction: { zoomView: false } });
    this.holder.firstChild.removeAttribute("tabindex");
    this.canvas = this.holder.querySelector("canvas");
    this.network.on("afterDrawing", (context) => this.draw(context));
    this.network.on("dragging", () => this.dragged());
    // The end of a drag is no click.
    this.holder.addEventListener("pointerdown", () => (this.wasDragged = false), true);
    this.holder.addEventListener("click", (event) => this.wasDragged && event.stopPropagation());
    this.watcher = new ResizeObserver(() => {
      if (this.size !== this.measured()) this.settle();
    });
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

  // The room of one layer with its title, where layers lie side by side in `columns`; or else of the whole board.
  get cell() {
    const [left, top, right, bottom] = this.scene.box;
    const [gap, title] = this.layers.length > 1 ? [0.03 * (right - left), 0.12 * (right - left)] : [0, 0];
    return { left: left - gap / 2, top: top - title, width: right - left + gap, height: bottom - top + title };
  }

  shiftOf(layer) {
    const { width, height } = this.cell;
    const at = layer ?? 0;
    return [width * (at % this.columns), height * Math.floor(at / this.columns)];
  }

  layerAt({ x, y }) {
    const { left, top, width, height } = this.cell;
    const column = clamped(Math.floor((x - left) / width), 0, this.columns - 1);
    const row = Math.max(Math.floor((y - top) / height), 0);
    return this.layers[Math.min(column + row * this.columns, this.layers.length - 1)];
  }

  boxWith(columns) {
    const { left, top, width, height } = this.cell;
    return [left, top, left + columns * width, top + Math.ceil(this.layers.length / columns) * height];
  }

  get box() {
    return this.boxWith(this.columns);
  }

  // Width over height, for a page that shapes the container to the board. Layers that lie apart each get 330 pixels.
  aspect(pixels) {
    const [left, top, right, bottom] = this.boxWith(clamped(Math.floor(pixels / 330), 1, this.layers.length));
    return (right - left) / (bottom - top);
  }

  measured() {
    return `${this.holder.clientWidth} ${this.holder.clientHeight}`;
  }

  scaleToFill([left, top, right, bottom]) {
    return Math.min(this.holder.clientWidth / (right - left), this.holder.clientHeight / (bottom - top));
  }

  fitting(box) {
    const [left, top, right, bottom] = box;
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.min(this.scaleToFill(box), LARGEST_SCALE) };
  }

  // It is in the units of `pos`, so that it suits the next board too. Its parts are the board's own business.
  get view() {
    if (!this.at) return this.wanted;
    const { at, isFitted, size, scene: { scale } } = this;
    return { x: at.x / scale, y: at.y / scale, scale: at.scale * scale, isFitted, size };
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
    const scale = clamped(this.at.scale * factor, 0.4 * this.fitting(this.box).scale, 4);
    const picked = factor > 1 ? this.whereIs(this.shown.picked ?? {}) : null;
    const { x, y } = picked ?? this.at;
    this.moveTo({ x, y, scale });
  }

  // By pixels.
  pan(right, down) {
    if (this.at) this.moveTo({ ...this.at, x: this.at.x - right / this.at.scale, y: this.at.y - down / this.at.scale });
  }

  // Bring a place or an edge into view, if it is out of it.
  reveal(thing) {
    const spot = this.onScreen(thing);
    const { left, top, right, bottom } = this.holder.getBoundingClientRect();
    const isHidden = spot && (spot.x < left || spot.x > right || spot.y < top || spot.y > bottom);
    if (isHidden) this.moveTo({ ...this.whereIs(thing), scale: this.at.scale });
  }

  dragged() {
    if (this.isFitted) return;
    this.wasDragged = true;
    this.moveTo({ ...this.network.getViewPosition(), scale: this.at.scale });
  }

  // The board cannot be moved out of its frame: what is larger than the frame fills it, and what is smaller stays inside.
  moveTo({ x, y, scale }) {
    const [left, top, right, bottom] = this.box;
    const { clientWidth, clientHeight } = this.holder;
    const within = (value, low, high, pixels) => {
      const ends = [low + pixels / scale / 2, high - pixels / scale / 2];
      return clamped(value, Math.min(...ends), Math.max(...ends));
    };
    this.place({ x: within(x, left, right, clientWidth), y: within(y, top, bottom, clientHeight), scale }, false);
  }

  place(at, isFitted) {
    Object.assign(this, { at, isFitted });
    this.wanted = this.view;
    // While all of the board is in view, a swipe scrolls the page.
    const canDrag = at.scale > 1.01 * this.fitting(this.box).scale;
    if (canDrag !== this.canDrag) this.network.setOptions({ interaction: { dragView: canDrag } });
    this.canDrag = canDrag;
    for (const each of [this.canvas, this.holder.firstChild]) each.style.touchAction = canDrag ? "none" : "manipulation";
    this.network.moveTo({ position: { x: at.x, y: at.y }, scale: at.scale });
    this.redraw();
  }

  // Take up the container's size and the wanted view.
  settle() {
    this.size = this.measured();
    if (!this.holder.clientWidth || !this.holder.clientHeight || !this.network) return;
    const choices = this.layers.map((_, at) => at + 1);
    this.columns = smallestBy(choices, (columns) => -this.scaleToFill(this.boxWith(columns)))[0] ?? 1;
    this.network.setSize("100%", "100%");
    const { wanted, scene: { scale } } = this;
    if (!wanted) return this.place(this.fitting(this.box), true);
    const at = { x: wanted.x * scale, y: wanted.y * scale, scale: wanted.scale / scale };
    if (!wanted.isFitted) return this.place(at, false);
    this.place(wanted.size === this.size && this.stillFits(at) ? at : this.fitting(this.box), true);
  }

  // A fitted view is kept while it shows all but the board's margin and is not much too small, so that edits do not shake it.
  stillFits({ x, y, scale }) {
    const [left, top, right, bottom] = this.box;
    const pixels = (middle, low, high) => 2 * scale * (Math.max(middle - low, high - middle) - 18);
    const showsAll = pixels(x, left, right) <= this.holder.clientWidth && pixels(y, top, bottom) <= this.holder.clientHeight;
    return showsAll && scale > 0.7 * this.fitting(this.box).scale;
  }
}
