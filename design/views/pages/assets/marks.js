"use strict";

// The brushes of a board: paths, words, pawns and badges. Their shapes and colours come from scene/look.py.
const INK = "#1c2230";

const seatColor = (seat) => data.colors[(seat - 1) % data.colors.length];

// Black or white, whichever reads better on #rrggbb.
function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 140 ? "#fff" : INK;
}

class Brushes {
  // `scale` is the pixels in one unit of the scene.
  constructor(context, look, scale) {
    Object.assign(this, { context, look, scale });
    Object.assign(context, { lineJoin: "round", lineCap: "round", textBaseline: "middle" });
  }

  seat(seat) {
    return this.look.colors.seats[(seat - 1) % this.look.colors.seats.length];
  }

  // A length in the scene's units that is at least so many pixels.
  atLeast(length, pixels) {
    return Math.max(length, pixels / this.scale);
  }

  // The paths are measured in `size`, from x, y.
  paint(paths, { fill, stroke, width, dashes, closed = Boolean(fill) }, { x, y, size } = { x: 0, y: 0, size: 1 }) {
    const { context } = this;
    context.beginPath();
    for (const path of paths) {
      context.moveTo(x + size * path[0], y + size * path[1]);
      for (let at = 2; at < path.length; at += 2) context.lineTo(x + size * path[at], y + size * path[at + 1]);
      if (closed) context.closePath();
    }
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (!stroke) return;
    Object.assign(context, { strokeStyle: stroke, lineWidth: width });
    context.setLineDash(dashes ?? []);
    context.stroke();
    context.setLineDash([]);
  }

  // A pawn or a piece.
  figure(parts, seat, spot) {
    for (const { outline, fill, stroke, width } of parts) {
      this.paint([outline], { fill: fill === "seat" ? this.seat(seat) : fill, stroke, width: width * spot.size, closed: true }, spot);
    }
  }

  setType(height, bold) {
    this.context.font = `${bold ? 650 : 400} ${height}px system-ui, sans-serif`;
  }

  // It shrinks to fit `width`. A `halo` keeps it readable where an edge passes under it.
  write(text, x, y, { height, width = Infinity, color = INK, bold, left, halo }) {
    const [{ context }, lines] = [this, text.split("\n")];
    this.setType(height, bold);
    const widest = Math.max(...lines.map((line) => context.measureText(line).width));
    if (widest > width) this.setType((height *= Math.max(0.75, width / widest)), bold);
    Object.assign(context, { textAlign: left ? "left" : "center", fillStyle: color, strokeStyle: halo ?? color, lineWidth: height / 3 });
    lines.forEach((line, at) => {
      const where = [x, y + height * (0.05 + 1.08 * (at - (lines.length - 1) / 2)), Math.min(width, widest + 1)];
      if (halo) context.strokeText(line, ...where);
      context.fillText(line, ...where);
    });
  }

  // A pawn that stands at x, y has its seat's number, or the size of its stack.
  pawn(seat, count, { x, y, size }) {
    this.figure(this.look.pawn, seat, { x, y, size });
    if (count > 1) this.badges([[`\u00d7${count}`, this.seat(seat)]], x, y - 0.16 * size, 0.42 * size);
    else this.write(String(seat), x, y - 0.19 * size, { height: 0.32 * size, color: inkOn(this.seat(seat)), bold: true });
  }

  // A row of labels with its middle at x, y.
  badges(badges, x, y, height) {
    if (!badges?.length) return;
    const { context } = this;
    this.setType(0.75 * height, true);
    const widths = badges.map(([text]) => Math.min(8 * height, Math.max(height, context.measureText(text).width + 0.4 * height)));
    let left = x - widths.reduce((sum, width) => sum + width) / 2;
    badges.forEach(([text, color], at) => {
      Object.assign(context, { fillStyle: color || "#ffffff", strokeStyle: INK, lineWidth: height / 18 });
      context.beginPath();
      context.roundRect(left, y - height / 2, widths[at], height, height / 4);
      context.fill();
      context.stroke();
      this.write(text, left + widths[at] / 2, y, { height: 0.75 * height, width: widths[at], color: inkOn(color || "#ffffff"), bold: true });
      left += widths[at];
    });
  }
}
