"use strict";

// What a move did to the board, from the contents before and after it. Places go by their numbers.
//   moves: { seat, from, to, isPawn }; captures and changed: places; claimed: the ids of bridges;
//   merges: { from, to }; fallen: bridges
function movesBetween(before, now, scene) {
  const change = new BoardChange(before, now);
  const fallen = change.fallen();
  const merges = change.merges(fallen);
  const isMerged = (place) => merges.some(({ from }) => from === place);
  const shifts = [...change.shifts(true), ...change.shifts(false)];
  const leaving = shifts.filter(({ from }) => from !== undefined && !isMerged(from));

  const mover = before.panels?.findIndex(({ status }) => status === "to move") ?? -1;
  const isCaptured = ({ seat, from, to, isPawn }) => {
    if (seat === mover) return false;
    const taker = shifts.find((other) => other.seat !== seat && other.to === from);
    if (!taker) return !isPawn && to === undefined && mover > 0;
    const isSwap = to !== undefined && taker.from === to && scene.places[scene.names[to]].kind !== "start";
    return !isSwap;
  };
  const isChanged = (place) => shifts.some(({ to }) => to === place) || change.hasNewMarks(place);
  return {
    moves: leaving.filter(({ to }) => to !== undefined),
    captures: [...new Set(leaving.filter(isCaptured).map(({ from }) => from))],
    changed: change.touched.filter((place) => !isMerged(place) && isChanged(place)),
    claimed: change.claimed(),
    merges,
    fallen: fallen.filter(({ ends }) => !merges.some(({ from, to }) => ends.includes(from) && ends.includes(to))),
  };
}

class BoardChange {
  constructor(before, now) {
    Object.assign(this, { before, now });
    this.bridgesBefore = Object.values(before.bridges ?? {});
    this.bridgesNow = new Map(Object.values(now.bridges ?? {}).map((bridge) => [bridge.number, bridge]));
    const places = Object.keys({ ...before.places, ...now.places }).map(Number);
    this.touched = places.filter((place) => BoardChange.differ(before.places[place], now.places[place]));
  }

  static differ(one, other) {
    return one !== other && JSON.stringify(one ?? []) !== JSON.stringify(other ?? []);
  }

  fallen() {
    return this.bridgesBefore.filter(({ number }) => !this.bridgesNow.has(number));
  }

  // Those with a new owner or badge.
  claimed() {
    const isClaimed = ([key, { owner, badges }]) => {
      const earlier = this.before.bridges?.[key];
      return earlier && (earlier.owner !== owner || BoardChange.differ(earlier.badges, badges));
    };
    return Object.entries(this.now.bridges ?? {}).filter(isClaimed).map(([, { number }]) => number);
  }

  hasNewMarks(place) {
    const marksOf = ({ slots = {}, owner = 0, badges = [] } = {}) =>
      [owner, badges, Object.values(slots).map((slot) => [slot.piece, slot.badges])];
    return BoardChange.differ(marksOf(this.before.places[place]), marksOf(this.now.places[place]));
  }

  merges(fallen) {
    const gone = this.touched.filter((place) => this.before.places[place]?.slots && !this.now.places[place]);
    return gone.map((from) => ({ from, to: this.survivorOf(from, fallen) }));
  }

  // It has the other's bridges now, or was at the far end of the one that vanished.
  survivorOf(gone, fallen) {
    const isAtIt = ({ ends }) => ends.includes(gone);
    for (const { number, ends } of this.bridgesBefore.filter(isAtIt)) {
      const newEnd = this.bridgesNow.get(number)?.ends.find((end) => !ends.includes(end));
      if (newEnd !== undefined) return newEnd;
    }
    const across = fallen.filter(isAtIt).flatMap(({ ends }) => ends).filter((end) => this.now.places[end]);
    return across.find((end) => this.touched.includes(end)) ?? across[0];
  }

  // Of pawns or of pieces. Each seat's losses are paired with its gains; one that has no pair lacks `from` or `to`.
  shifts(isPawn) {
    return [...this.gains(isPawn)].flatMap(([seat, byPlace]) => {
      const left = [...byPlace.keys()].filter((place) => byPlace.get(place) < 0);
      const reached = [...byPlace.keys()].filter((place) => byPlace.get(place) > 0);
      // With several of both, nothing says which went where.
      const isClear = Math.min(left.length, reached.length) === 1;
      if (isClear) return left.flatMap((from) => reached.map((to) => ({ seat, from, to, isPawn })));
      return [...left.map((from) => ({ seat, from, isPawn })), ...reached.map((to) => ({ seat, to, isPawn }))];
    });
  }

  // By seat, and then by place.
  gains(isPawn) {
    const stacksOf = ({ pawns = [], slots = {} } = {}) =>
      (isPawn ? pawns : Object.values(slots).filter(({ owner }) => owner).map(({ owner, height }) => [owner, height || 1]));
    const gains = new Map();
    const gain = (seat, place, count) => {
      if (!gains.has(seat)) gains.set(seat, new Map());
      gains.get(seat).set(place, (gains.get(seat).get(place) ?? 0) + count);
    };
    for (const place of this.touched) {
      for (const [seat, count] of stacksOf(this.before.places[place])) gain(seat, place, -count);
      for (const [seat, count] of stacksOf(this.now.places[place])) gain(seat, place, count);
    }
    return gains;
  }
}

// The contents as the picture of one layer has them, or of all if that is null.
function inLayer(contents, layer) {
  if (layer === null) return contents;
  const ownSlot = ({ slots }) => (slots[layer] ? { [layer]: slots[layer] } : {});
  const places = Object.entries(contents.places).map(([number, place]) => [number, { ...place, slots: ownSlot(place) }]);
  const bridges = Object.entries(contents.bridges ?? {}).filter(([, { lanes }]) => lanes[layer]);
  return { ...contents, places: Object.fromEntries(places), bridges: Object.fromEntries(bridges) };
}
