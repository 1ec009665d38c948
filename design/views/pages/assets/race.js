"use strict";

// The replay of a game on a track.
function aboutSquare(name, { places, cards }) {
  const [square, place] = [scene().places[name], places[scene().names.indexOf(name)] ?? {}];
  // A counter starts from the attribute of its name, which is out of date by now.
  const lasting = (square.facts ?? []).filter(([fact]) => !place.rows?.some(([counter]) => counter === fact));
  const rows = [...pawnRows(place), ...cells(place.rows), ...heatRows((each) => each.site(name)), ...lasting];
  return [element("h3", squareTitle(name, square)), ...(square.deed ? [quiet(`Effect: ${square.deed}.`)] : []), table(rows), ...zoneViews(place.zones, cards)];
}

const replay = new Replay({
  open: (pick) => openReportBoard(scene(), pick),
  colorings: ["pawns"],
  draw(now, before) {
    view.show(heat ? { contents: { places: {} }, ...heat.shown, picked } : { contents: now, before, picked });
  },
  details(now) {
    if ("place" in picked) return aboutSquare(picked.place, now);
    if (picked.drawn) return [element("h3", picked.drawn.name), table([...heatRows((each) => each.edge(picked.drawn.id)), ...(picked.drawn.facts ?? [])])];
    return ["Click a square or an edge for more. On the board, the arrow keys pick a square and E its edges.", ...scene().changes.slice(0, 20)].map(quiet);
  },
  key: (shared) => [...shared, ...boardKey(scene())],
});
