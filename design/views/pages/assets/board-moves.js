"use strict";

// What a move did to the board, from the contents before and after it. Places go by their numbers.
//   moves: { seat, from, to, isPawn }; captures and changed: places; merges: { from, to }; fallen: bridges
function movesBetween(before, now, scene) {
  const at = (contents, place) => contents.places[place] ?? {};
  const places = [...new Set([...Object.keys(before.places), ...Object.keys(now.places)])].map(Number);
  const same = (one, other) => one === other || JSON.stringify(one ?? []) === JSON.stringify(other ?? []);
  const touched = places.filter((place) => !same(before.places[place], now.places[place]));

  const fallen = Object.values(before.bridges ?? {}).filter(({ number }) => !Object.values(now.bridges ?? {}).some((each) => each.number === number));
  const merges = touched.filter((place) => at(before, place).slots && !now.places[place]).map((from) => {
    // The survivor has the other's bridges now, or was at the far end of the one that vanished.
    const taken = Object.values(before.bridges).filter(({ ends }) => ends.includes(from)).flatMap(({ number, ends }) =>
      Object.values(now.bridges).find((each) => each.number === number)?.ends.filter((end) => !ends.includes(end)) ?? []);
    const across = fallen.filter(({ ends }) => ends.includes(from)).flatMap(({ ends }) => ends).filter((end) => now.places[end]);
    return { from, to: taken[0] ?? across.find((end) => touched.includes(end)) ?? across[0] };
  });
  const isMerged = (place) => merges.some(({ from }) => from === place);

  // Each seat's losses are paired with its gains.
  const shifts = (stacksOf, isPawn) => {
    const gains = new Map();
    for (const place of touched) {
      for (const [contents, sign] of [[before, -1], [now, 1]]) {
        for (const [seat, count] of stacksOf(at(contents, place))) {
          if (!gains.has(seat)) gains.set(seat, new Map());
          gains.get(seat).set(place, (gains.get(seat).get(place) ?? 0) + sign * count);
        }
      }
    }
    return [...gains].flatMap(([seat, byPlace]) => {
      const [left, reached] = [-1, 1].map((sign) => [...byPlace].filter(([, gain]) => sign * gain > 0).map(([place]) => place));
      // With several of both, nothing says which went where.
      const isClear = left.length && reached.length && Math.min(left.length, reached.length) === 1;
      if (isClear) return left.flatMap((from) => reached.map((to) => ({ seat, from, to, isPawn })));
      return [...left.map((from) => ({ seat, from, isPawn })), ...reached.map((to) => ({ seat, to, isPawn }))];
    });
  };
  const pieces = ({ slots = {} }) => Object.values(slots).filter(({ owner }) => owner).map(({ owner, height }) => [owner, height || 1]);
  const all = [...shifts(({ pawns = [] }) => pawns, true), ...shifts(pieces, false)];

  const mover = before.panels?.findIndex(({ status }) => status === "to move") ?? -1;
  const isCaptured = ({ seat, from, to, isPawn }) => {
    if (from === undefined || seat === mover || isMerged(from)) return false;
    const taker = all.find((other) => other.seat !== seat && other.to === from);
    const isSwap = taker && to !== undefined && taker.from === to && scene.places[scene.names[to]].kind !== "start";
    return taker ? !isSwap : !isPawn && to === undefined && mover > 0;
  };
  const owners = ({ slots = {}, owner = 0, badges = [] }) => [owner, badges, Object.values(slots).map((slot) => [slot.piece, slot.badges])];
  const claimed = Object.entries(now.bridges ?? {}).filter(([key, { owner, badges }]) => {
    const earlier = before.bridges?.[key];
    return earlier && (earlier.owner !== owner || !same(earlier.badges, badges));
  });
  return {
    moves: all.filter(({ from, to }) => from !== undefined && to !== undefined && !isMerged(from)),
    captures: [...new Set(all.filter(isCaptured).map(({ from }) => from))],
    changed: touched.filter((place) => !isMerged(place) && (all.some(({ to }) => to === place) || !same(owners(at(before, place)), owners(at(now, place))))),
    claimed: claimed.map(([, { number }]) => number),
    merges,
    fallen: fallen.filter(({ ends }) => !merges.some(({ from, to }) => ends.includes(from) && ends.includes(to))),
  };
}

// The contents as the picture of one layer has them, or of all if that is null.
function inLayer(contents, layer) {
  if (layer === null) return contents;
  const places = Object.entries(contents.places).map(([number, place]) => [number, { ...place, slots: place.slots[layer] ? { [layer]: place.slots[layer] } : {} }]);
  const bridges = Object.entries(contents.bridges ?? {}).filter(([, { lanes }]) => lanes[layer]);
  return { ...contents, places: Object.fromEntries(places), bridges: Object.fromEntries(bridges) };
}

// The marks of those changes. BoardPainter gives it `moved`, `glide`, `numbered` and `stand`.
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
