"use strict";

// The table beside the board: a panel for the game and one for each player, with their counters and cards.
const unfolded = new Set(); // the piles that the reader has opened, which stay open from move to move

const classed = (className, made) => Object.assign(made, { className });

function chip([text, color]) {
  if (!color) return element("span", text);
  const dot = classed("dot", element("i"));
  dot.style.background = color;
  return element("span", dot, text);
}

const seatChip = (seat, text = `Seat ${seat}`) => chip([text, seatColor(seat)]);

function playingCard({ deck, name, color, text, facts }, count) {
  const face = element("span", name ?? deck, ...(count > 1 ? [" ", element("strong", `\u00d7${count}`)] : []));
  face.title = name === null ? "Face down" : [`${deck}: ${name}`, text, ...facts.map((fact) => fact.join(": "))].filter(Boolean).join("\n");
  if (color) Object.assign(face.style, { background: color, color: inkOn(color) });
  return classed(name === null ? "playing-card back" : "playing-card", face);
}

function zoneView(id, { name, cards, seenBy, folded }, kinds) {
  const count = Object.values(cards).reduce((sum, each) => sum + each, 0);
  if (!count) return classed("zone empty", element("div", `${name} 0`));
  const secrecy = !seenBy ? "" : seenBy.length ? `secret: seen by seat ${seenBy.join(", ")}` : "face down";
  const title = [`${name} `, element("strong", String(count)), ...(secrecy ? [" ", element("small", secrecy)] : [])];
  const laidOut = () => classed("cards", element("div", ...Object.entries(cards).map(([kind, each]) => playingCard(kinds[kind], each))));
  if (!folded) return classed("zone", element("div", element("div", ...title), laidOut()));
  const pile = classed("zone", element("details", element("summary", ...title), laidOut()));
  pile.open = unfolded.has(id);
  pile.firstChild.onclick = () => unfolded[pile.open ? "delete" : "add"](id);
  return pile;
}

const zoneViews = (zones = {}, kinds) => Object.entries(zones).map(([id, zone]) => zoneView(id, zone, kinds));

function paintTable(container, { panels, cards }) {
  container.replaceChildren(...panels.flatMap(({ status, rows, zones }, seat) => {
    if (!seat && !rows.length && !Object.keys(zones).length) return [];
    const heading = element("h2", seat ? seatChip(seat) : "The game", element("small", status));
    const counters = rows.map(([name, chips]) => element("span", name, ...chips.flatMap((each) => [" ", chip(each)])));
    const panel = element("section", heading, classed("rows", element("div", ...counters)), ...zoneViews(zones, cards));
    Object.assign(panel.dataset, { seat, status });
    return [classed("panel", panel)];
  }));
}
