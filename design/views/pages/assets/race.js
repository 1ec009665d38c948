"use strict";

// The replay of a game on a track.
class TrackInPlay extends BoardView {
  pickedColor = "#6a51a3"; // orange is a seat's

  drawOver(context) {
    super.drawOver(context);
    if (heat) return this.drawEdgeFigures(context);
    const places = Object.entries(this.now?.places ?? {}).map(([at, place]) => [this.scene.tiles[at], place, this.before.places[at]]);
    context.save();
    for (const [tile, place, earlier] of places) {
      if (place !== earlier) this.frame(context, tile, JUST_CHANGED, 0.12, 0.07);
      if (place.owner) this.frame(context, tile, seatColor(place.owner), 0.07, 0);
    }
    for (const [{ x, y, size }, { pawns, badges }] of places) {
      drawBadges(context, badges, x, y + 0.37 * size, 0.24 * size);
      drawPawns(context, pawns, x, y + (badges?.length ? 0.02 : 0.1) * size, (pawns?.length > 1 ? 0.21 : 0.25) * size, 0.95 * size);
    }
    context.restore();
  }

  drawEdgeFigures(context) {
    context.save();
    for (const { id, from, to, underTiles } of this.scene.network.edges) {
      const [source, target] = [this.scene.tiles[from], this.scene.tiles[to]];
      const look = heat.edge(source.name, target.name);
      const { x, y } = underTiles ? { x: (source.x + target.x) / 2, y: (source.y + target.y) / 2 } : this.network.body.edges[id].edgeType.getPoint(0.5);
      if (look) drawBadges(context, [[look.text, look.fill]], x, y, 0.22 * source.size);
    }
    context.restore();
  }

  frame(context, tile, color, width, grow) {
    Object.assign(context, { strokeStyle: color, lineWidth: width * tile.size });
    this.outline(context, tile, grow * tile.size);
    context.stroke();
  }
}

function aboutSquare(at, { places, cards }) {
  const [{ name, label, facts }, place] = [scene().tiles[at], places[at] ?? {}];
  // A counter starts from the attribute of its name, which is out of date by now.
  const lasting = facts.filter(([fact]) => !place.rows?.some(([counter]) => counter === fact));
  const rows = [...pawnRows(place), ...cells(place.rows), ...heatRows((each) => each.site(name)), ...lasting];
  return [element("h3", `Square ${name}${label ? `: ${label}` : ""}`), table(rows), ...zoneViews(place.zones, cards)];
}

const replay = new Replay({
  open: (pick) => new TrackInPlay(byId("board"), scene(), pick),
  colorings: ["pawns"],
  draw(now, before) {
    const shades = heat ? scene().tiles.map(({ name }) => heat.site(name) ?? { fill: "#fbfbfd" }) : null;
    Object.assign(view, { now, before }).show(shades, picked.tile ?? null);
  },
  details(now) {
    if ("tile" in picked) return aboutSquare(picked.tile, now);
    if (picked.edge) return [element("h3", picked.edge.name), table(picked.edge.facts)];
    return ["Click a square or an edge for more.", ...scene().changes.slice(0, 20)].map(quiet);
  },
  key: (shared) => [...shared, ...(scene().tiles.some((tile) => tile.hasEffect) ? ["\u2605 effect"] : [])],
});

steerByKeys(() => ({ network: view.network, spots: scene().tiles, at: picked.tile }), (tile) => replay.pick({ tile }));
