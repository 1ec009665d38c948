"use strict";

// A track board with the pawns of one game on it.
let view = null;
let picked = {};
const scene = () => data.scenes[byId("which").selectedIndex];
const replay = new Replay(draw);

function drawPawns(context) {
  for (const [at, pawns] of Map.groupBy(replay.frame?.pawns ?? [], ([, square]) => square)) {
    const { x, y, size } = scene().tiles[at];
    const spread = pawns.length > 1 ? 0.3 * size : 0;
    const radius = spread ? Math.min(0.22 * size, spread * Math.sin(Math.PI / Math.min(pawns.length, 9))) : 0.31 * size;
    pawns.forEach(([seat], place) => {
      const angle = 2 * Math.PI * place / pawns.length + Math.PI / 4;
      const [left, top] = [x + spread * Math.cos(angle), y + spread * Math.sin(angle)];
      context.beginPath();
      context.arc(left, top, radius, 0, 2 * Math.PI);
      Object.assign(context, { fillStyle: seatColor(seat), strokeStyle: "#1c2230", lineWidth: radius / 7 });
      context.fill();
      context.stroke();
      Object.assign(context, { fillStyle: "#fff", font: `700 ${1.2 * radius}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
      context.fillText(seat, left, top);
    });
  }
}

function draw(frame) {
  const { tiles, players, changes } = scene();
  const tile = tiles[picked.tile];
  const where = seats(players).map((seat) =>
    [seatLabel(seat), frame.pawns.filter(([owner]) => owner === seat).map(([, at]) => tiles[at].name).join(", ")]);
  const about = tile ? [element("h3", `Square ${tile.name}${tile.label ? `: ${tile.label}` : ""}`), table(tile.facts)]
    : picked.edge ? [element("h3", picked.edge.name), table(picked.edge.facts)]
    : [quiet("Click a square or an edge for more."), ...changes.slice(0, 20).map(quiet)];
  byId("details").replaceChildren(element("h2", "At this move"), ...replay.standings(scene()), element("h3", "Pawns"), table(where), ...about);
  view.show(null, picked.tile ?? null);
}

function pick(thing) {
  picked = thing;
  replay.show();
}

function openScene() {
  view?.destroy();
  picked = {};
  view = new BoardView(byId("board"), scene(), pick);
  const star = scene().tiles.some((tile) => tile.hasEffect) ? [element("span", "\u2605 effect")] : [];
  byId("key").replaceChildren(...seats(scene().players).map((seat) => seatLabel(seat)), ...star);
  replay.load(scene().frames);
  view.network.on("afterDrawing", drawPawns);
}

steerByKeys(() => ({ network: view.network, spots: scene().tiles, at: picked.tile }), (tile) => pick({ tile }));
offerScenes(openScene, () => view);
