"use strict";

// The marks of what board-changes.js has found. BoardPainter gives it `moved`, `glide`, `numbered` and `stand`.
class MovePainter extends Brushes {
  // The way from one place to another: a hop that bends towards the middle of the board.
  hop(from, to) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const [left, top, right, bottom] = this.scene.box;
    const inwards = dy * ((left + right) / 2 - from.x) - dx * ((top + bottom) / 2 - from.y);
    const lift = Math.sign(inwards || 1) * Math.min(0.25, 70 / (Math.hypot(dx, dy) || 1));
    return (share) => ({ x: from.x + dx * share + 4 * lift * dy * share * (1 - share), y: from.y + dy * share - 4 * lift * dx * share * (1 - share) });
  }

  paintTrail(from, to, color) {
    const [way, width] = [this.hop(from, to), this.atLeast(0.06 * to.size, 2.5)];
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const [start, end] = [from.kind === "site" ? Math.min(0.3, 0.36 * from.size / length) : 0, Math.max(0.5, 1 - 0.36 * to.size / length)];
    const line = Array.from({ length: 21 }, (_, at) => Object.values(way(start + (end - start) * at / 20))).flat();
    const [tip, neck] = [way(end), way(end - 0.01)];
    const angle = Math.atan2(tip.y - neck.y, tip.x - neck.x);
    const barbs = [0.5, -0.5].map((turn) => [tip.x, tip.y, tip.x - 3.2 * width * Math.cos(angle + turn), tip.y - 3.2 * width * Math.sin(angle + turn)]);
    for (const pen of [{ stroke: "#fff", width: 1.9 * width }, { stroke: color, width }]) this.paint([line, ...barbs], pen);
    this.paint([this.look.outlines.disc], { fill: "#fff", stroke: color, width }, { ...way(start), size: 3.6 * width });
  }

  paintMoves() {
    const { moves, merges, fallen } = this.moved;
    for (const { line } of fallen) this.paint([line], { stroke: BOARD_MARKS.lost, width: this.atLeast(4, 2), dashes: [6, 12] });
    for (const { from, to } of merges) {
      const gone = this.numbered(from);
      this.paint(this.outline(gone), { stroke: BOARD_MARKS.picked, width: this.atLeast(3, 2), dashes: [6, 9] }, gone);
      if (to !== undefined) this.paintTrail(gone, this.numbered(to), BOARD_MARKS.picked);
    }
    for (const { seat, from, to } of moves) this.paintTrail(this.numbered(from), this.numbered(to), this.seat(seat));
  }

  // What lies over all else: a cross for what was taken, and whatever is still on its way.
  paintLosses() {
    const cross = (x, y, size) => {
      this.paint([this.look.outlines.disc], { fill: BOARD_MARKS.lost, stroke: "#fff", width: 0.08 * size }, { x, y, size });
      this.paint([[-0.18, -0.18, 0.18, 0.18], [-0.18, 0.18, 0.18, -0.18]], { stroke: "#fff", width: 0.12 * size }, { x, y, size });
    };
    for (const { x, y, size } of this.moved.captures.map((place) => this.numbered(place))) cross(x - 0.33 * size, y - 0.33 * size, this.atLeast(0.36 * size, 13));
    for (const { spot } of this.moved.fallen) cross(...spot, this.atLeast(26, 13));
    for (const { seat, from, to, isPawn } of this.glide < 1 ? this.moved.moves : []) {
      const [start, end] = [from, to].map((place) => (isPawn ? this.stand(this.numbered(place)) : this.numbered(place)));
      const spot = { ...this.hop(start, end)(this.glide), size: end.size };
      if (isPawn) this.pawn(seat, 1, spot);
      else this.figure(this.look.piece, seat, { ...spot, size: (this.hasWedges ? 0.4 : 1) * spot.size });
    }
  }
}
