"use strict";

// The replay of a game on a map.
// The shape of the map at the present move: the last that was measured, from pages/map_shapes.py.
const shapeNow = () => scene().shapes.findLast(({ move }) => move <= Number(byId("move").value));

function shadesByShape(by) {
  const { sites } = shapeNow();
  const scale = new HeatScale(Object.values(sites).map((site) => site[by]), true);
  const shade = (site) => {
    if (by === "community") return { fill: `${seatColor(site.community + 1)}88` };
    return { ...scale.shade(site[by]), text: by === "degree" ? String(site.degree) : number(site[by], true) };
  };
  return Object.fromEntries(Object.entries(sites).map(([name, site]) => [name, { ...shade(site), ring: site.choke }]));
}

function aboutSite(name, { places, cards }) {
  const { layers, names } = scene();
  const { label } = scene().places[name];
  const place = places[names.indexOf(name)] ?? {};
  const slots = Object.entries(place.slots ?? {}).flatMap(([layer, { owner, height, piece, rows }]) => {
    const stack = owner ? seatChip(owner, `${height}${piece && ` ${piece}`} of seat ${owner}`) : "none";
    const counters = cells(rows).map(([name, value]) => [`${name}, ${layers[layer]}`, value]);
    return [...(owner || !rows.length ? [[layers.length > 1 ? layers[layer] : "Pieces", stack]] : []), ...counters];
  });
  const { sites, when } = shapeNow();
  const rows = [...pawnRows(place), ...slots, ...cells(place.rows), ...heatRows((each) => each.site(name))];
  const site = place.slots && sites[name];
  if (site) rows.push([`Bridges${when}`, site.degree], [`Shortest routes through it${when}`, number(site.betweenness, true)]);
  if (site?.choke) rows.push([`Choke point${when}`, "yes"]);
  return [element("h3", `Site ${label}${place.slots ? "" : " (merged away)"}`), table(rows), ...zoneViews(place.zones, cards)];
}

function aboutBridge({ id, between }, { bridges }) {
  const { places, layers } = scene();
  const bridge = Object.values(bridges).find(({ number }) => number === id);
  const title = `Bridge ${(bridge?.between ?? between).map((site) => places[site].label).join(" \u2013 ")}`;
  const figures = heatRows((each) => each.edge(id));
  if (!bridge) return [element("h3", `${title} (fallen)`), table(figures)];
  const open = layers.length > 1 ? [["Layers", Object.keys(bridge.lanes).map((layer) => layers[layer]).join(", ")]] : [];
  return [element("h3", title), table([["Owner", bridge.owner ? seatChip(bridge.owner) : "nobody"], ...cells(bridge.rows), ...figures, ...open])];
}

const isApart = () => scene().layers.length > 1 && byId("layers").value === "apart";

const replay = new Replay({
  open(pick) {
    byId("layers-label").hidden = scene().layers.length < 2;
    return openReportBoard(scene(), pick, { apart: isApart() });
  },
  colorings: ["pieces", "betweenness", "degree", "community"],
  draw(now, before, first) {
    const [by, { sentences, when }] = [byId("heat").value, shapeNow()];
    byId("structure").replaceChildren(element("h2", `The shape of the map${when}`), ...sentences.map((text) => element("p", text)));
    if (!heat) return view.show({ contents: now, before, picked, shades: by === "pieces" ? null : shadesByShape(by) });
    // Figures are shown on the map as it starts, with nothing on it.
    const places = Object.fromEntries(Object.keys(first.places).map((number) => [number, { slots: first.places[number].slots }]));
    view.show({ contents: { places, bridges: first.bridges }, ...heat.shown, picked });
  },
  details(now) {
    if ("place" in picked) return aboutSite(picked.place, now);
    return picked.drawn ? aboutBridge(picked.drawn, now) : [quiet("Click a site or a bridge for more. On the board, the arrow keys pick a site and E its bridges.")];
  },
  key(shared, { places, bridges }) {
    const [by, { layers }] = [byId("heat").value, scene()];
    if (by !== "pieces") return [`${by === "community" ? "A colour is a community" : "Darker is more"}${shapeNow().when}. A black ring marks a choke point.`];
    if (layers.length === 1 || isApart()) return shared;
    const notes = [`Wedges, clockwise from the top: ${layers.join(", ")}.`];
    const slots = Object.values(places).flatMap((place) => Object.values(place.slots ?? {}));
    if (slots.some(({ height }) => height > 1)) notes.push("A number is a stack's height.");
    const isPartial = ({ lanes }) => Object.keys(lanes).length < layers.length;
    if (Object.values(bridges).some(isPartial)) notes.push("A dashed bridge is in some layers only.");
    return [...shared, notes.join(" ")];
  },
});

byId("layers").onchange = () => replay.open();
