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
