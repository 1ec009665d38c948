"use strict";

// Draws one scene. vis-network draws the edges and handles the view; the tiles go under them and the text over them.
class BoardView {
  constructor(container, scene, onPick) {
    this.container = container;
    this.scene = scene;
    this.shades = null; // for each tile { fill, text, dark }, or null for the plain board
    this.picked = null;
    this.pickedColor = "#e69f00";
    const boxes = [...scene.tiles.map((tile) => ({ ...tile, w: tile.size, h: tile.size })), ...scene.scenery, ...(scene.backdrop ? [scene.backdrop] : [])];
    const isLarge = scene.tiles.length > 400;
    this.legible = isLarge ? 28 : 15; // the pixels that a tile needs to show its name
    const room = isLarge ? 50 : 12; // for long slides to bend
    const margin = scene.round ? 45 : room; // round tiles have their labels outside
    const span = (axis, size) => [
      Math.min(...boxes.map((box) => box[axis] - box[size] / 2)) - margin,
      Math.max(...boxes.map((box) => box[axis] + box[size] / 2)) + margin,
    ];
    [[this.left, this.right], [this.top, this.bottom]] = [span("x", "w"), span("y", "h")];
    container.style.aspectRatio = Math.max(1, (this.right - this.left) / (this.bottom - this.top));

    const { nodes, edges, options } = scene.network;
    this.network = new vis.Network(container, { nodes, edges }, options);
    this.network.on("beforeDrawing", (context) => this.drawUnder(context));
    this.network.on("afterDrawing", (context) => this.drawOver(context));
    addBackdrop(this.network, scene.backdrop);
    this.network.on("resize", () => setTimeout(() => this.fit()));
    this.network.on("click", ({ pointer }) => onPick(this.thingAt(pointer)));
    this.fit();
  }

  destroy() {
    this.network.destroy();
    this.network = null;
  }

  fit() {
    const { clientWidth, clientHeight } = this.container;
    this.network?.moveTo({
      position: { x: (this.left + this.right) / 2, y: (this.top + this.bottom) / 2 },
      scale: Math.min(clientWidth / (this.right - this.left), clientHeight / (this.bottom - this.top), 2.2),
    });
  }

  zoom(factor) {
    const tile = this.scene.tiles[this.picked];
    const position = tile ? { x: tile.x, y: tile.y } : this.network.getViewPosition();
    this.network.moveTo({ position, scale: this.network.getScale() * factor });
  }

  show(shades, picked) {
    this.shades = shades;
    this.picked = picked;
    this.network.redraw();
  }

  // The middle of a tile picks the tile, since edges start there; elsewhere an edge comes first.
  thingAt({ canvas, DOM }) {
    const within = (share) =>
      this.scene.tiles.findIndex((tile) => Math.max(Math.abs(tile.x - canvas.x), Math.abs(tile.y - canvas.y)) <= share * tile.size);
    const edge = this.scene.network.edges[this.network.getEdgeAt(DOM)];
    if (edge && within(edge.underTiles ? 0.42 : 0.2) < 0) return { edge };
    return within(0.5) < 0 ? {} : { tile: within(0.5) };
  }

  outline(context, tile, grow = 0) {
    const radius = 0.46 * tile.size + grow;
    context.beginPath();
    context.roundRect(tile.x - radius, tile.y - radius, 2 * radius, 2 * radius, this.scene.round || tile.inserted ? radius : 5);
  }

  drawUnder(context) {
    context.save();
    for (const box of this.scene.scenery) {
      context.fillStyle = "#9aa3b2"; // stays if the colour is not one that the browser knows
      context.fillStyle = box.color;
      context.globalAlpha = 0.28;
      context.beginPath();
      context.roundRect(box.x - box.w / 2 + 2, box.y - box.h / 2 + 2, box.w - 4, box.h - 4, 6);
      context.fill();
    }
    context.restore();
    this.scene.tiles.forEach((tile, at) => this.drawTile(context, tile, this.shades?.[at]));
    if (this.network.getScale() > 0.3) this.drawSteps(context);
  }

  // The network's own line for a step is unseen, so a glow that was given to it is shown here.
  drawSteps(context) {
    context.save();
    context.lineJoin = context.lineCap = "round";
    for (const { id, strokes } of this.scene.network.edges.filter((edge) => edge.strokes)) {
      const { enabled, color } = this.network.body.edges[id].options.shadow;
      Object.assign(context, enabled ? { strokeStyle: color, lineWidth: 6 } : { strokeStyle: "#566072", lineWidth: 1.5 });
      context.beginPath();
      for (const [first, ...rest] of strokes) {
        context.moveTo(...first);
        for (const point of rest) context.lineTo(...point);
      }
      context.stroke();
    }
    context.restore();
  }

  drawTile(context, tile, shade) {
    context.save();
    this.outline(context, tile);
    context.fillStyle = shade?.fill ?? (tile.kind === "square" || tile.colors.length ? "#fbfbfd" : "#fff3cf");
    context.globalAlpha = this.scene.backdrop || (!shade && this.scene.scenery.length) ? 0.55 : 1;
    context.fill();
    context.globalAlpha = 1;
    context.save();
    context.clip();
    tile.colors.forEach((color, at) => {
      const [share, left, top] = [1 / tile.colors.length, tile.x - tile.size / 2, tile.y - tile.size / 2];
      context.fillStyle = context.strokeStyle = "#9aa3b2";
      context.fillStyle = context.strokeStyle = color;
      context.globalAlpha = this.shades ? 0 : 0.4;
      context.fillRect(left + at * share * tile.size, top, share * tile.size, tile.size);
      context.globalAlpha = 1;
      if (this.scene.round) {
        context.lineWidth = 0.18 * tile.size;
        context.beginPath();
        context.arc(tile.x, tile.y, 0.46 * tile.size, 2 * Math.PI * at * share, 2 * Math.PI * (at + 1) * share);
        context.stroke();
      } else {
        context.fillRect(left + at * share * tile.size, top, share * tile.size, 0.13 * tile.size);
      }
    });
    context.restore();
    const stands = tile.mark || tile.kind === "start" || tile.kind === "goal";
    context.strokeStyle = stands ? "#111" : "#b9c0cd";
    context.lineWidth = tile.mark ? 4 : stands ? 2 : 1;
    context.setLineDash(tile.mark === "removed" ? [5, 6] : []);
    this.outline(context, tile);
    context.stroke();
    context.restore();
  }

  drawOver(context) {
    const scale = this.network.getScale();
    context.save();
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineJoin = "round";
    for (const edge of this.scene.network.edges) {
      if (edge.facts.some(([key, value]) => key === "kind" && value === "track")) continue;
      const { x, y } = this.scene.tiles[edge.from];
      context.fillStyle = edge.color;
      context.beginPath();
      context.arc(x, y, edge.width + 1, 0, 2 * Math.PI);
      context.fill();
    }
    for (const box of this.scene.scenery) this.write(context, box.label, box.x, box.y, Math.min(30, box.h / 2), box.w);
    this.scene.tiles.forEach((tile, at) => this.drawText(context, tile, this.shades?.[at], scale * tile.size));
    this.drawMilestones(context, scale);
    if (this.picked !== null) {
      context.strokeStyle = this.pickedColor;
      context.lineWidth = Math.max(4, 2 / scale);
      this.outline(context, this.scene.tiles[this.picked], 2);
      context.stroke();
    }
    context.restore();
  }

  // Where tiles are too small for their names, a few are named in larger type, so that a reader can find the way.
  // They stand about 100 pixels apart.
  drawMilestones(context, scale) {
    const small = this.scene.tiles.filter((tile) => scale * tile.size < this.legible);
    const stride = small.length * (100 / scale) ** 2 / ((this.right - this.left) * (this.bottom - this.top));
    const every = [5, 10, 20, 50, 100, 200, 500].find((round) => round >= stride) ?? 1000;
    const named = this.scene.tiles.filter((tile, at) => scale * tile.size < this.legible && (at % every === 0 || tile.kind === "goal"));
    for (const { short, x, y } of named) {
      const half = 3.6 * Math.min(short.length, 8) / scale;
      this.write(context, short, Math.min(Math.max(x, this.left + half), this.right - half), y, 11 / scale, 58 / scale, { fill: "#fff" }, 700);
    }
  }

  // A tile shows as much as its size on the screen leaves readable.
  drawText(context, tile, shade, pixels) {
    const { x, y, size } = tile;
    const write = (text, down, height, weight) =>
      this.write(context, text, x, y + down * size, height * size, 0.86 * size, shade, weight);
    const marks = (this.scene.traps.includes(tile.name) ? "\u26a0\ufe0e" : "") + (tile.hasEffect ? "\u2605" : "");
    if (pixels < this.legible) return;
    if (this.scene.round) {
      if (tile.aside && !tile.inserted) this.write(context, tile.label, ...tile.aside, 0.36 * size, 4 * size);
      write(marks, 0.3, 0.34);
    } else {
      this.write(context, marks, x + 0.33 * size, y - 0.3 * size, (pixels < 42 ? 0.28 : 0.2) * size, size, shade);
    }
    if (pixels < 42 || this.scene.round) return write(tile.inserted ? tile.label : tile.short, 0, 0.36, 600);
    if (!tile.label && tile.short.length <= 4) {
      // The corners, as arrows meet in the middle.
      const left = 0.06 * Math.max(tile.short.length, 2) - 0.38;
      this.write(context, tile.short, x + left * size, y - (tile.colors.length ? 0.23 : 0.28) * size, 0.2 * size, 0.5 * size, shade, 600);
      return this.write(context, shade?.text, x + 0.12 * size, y + 0.32 * size, 0.17 * size, 0.62 * size, shade);
    }
    // A long name takes the roomier place of the label.
    const [name, label] = tile.short.length > 4 || tile.short === tile.label.toLowerCase() ? ["", tile.label || tile.short] : [tile.short, tile.label];
    write(name, -0.25, 0.2, 600);
    const words = label.split(" ");
    const half = Math.ceil(words.length / 2);
    const lines = label.length > 8 && half < words.length ? [words.slice(0, half), words.slice(half)] : [words];
    const middle = name ? 0.025 : -0.06;
    lines.forEach((line, at) => write(line.join(" "), middle + 0.16 * (at - (lines.length - 1) / 2), 0.155));
    write(shade?.text ?? "", 0.32, 0.17);
  }

  write(context, text, x, y, height, width, shade, weight = 400) {
    if (!text) return;
    context.font = `${weight} ${height}px system-ui, sans-serif`;
    while (text.length > 2 && context.measureText(text).width > 1.45 * width) {
      text = `${text.slice(0, Math.min(60, text.length - 2))}\u2026`;
    }
    context.lineWidth = height / 2.6;
    context.strokeStyle = shade?.fill ?? "rgba(255,255,255,0.75)";
    context.strokeText(text, x, y, width);
    context.fillStyle = shade?.dark ? "#fff" : "#1c2230";
    context.fillText(text, x, y, width);
  }
}
