"use strict";

// The replay of a game on a map.
function shade(site) {
  const by = byId("heat").value;
  if (heat) return heat.site(site.name)?.fill ?? "#ffffff";
  if (by === "pieces") return null;
  if (by === "community") return data.colors[site.community % data.colors.length];
  const most = Math.max(...scene().sites.map((each) => each[by])) || 1;
  return `hsl(262 45% ${97 - 52 * site[by] / most}%)`;
}

const heatOfBridge = (layer, { ends }) => {
  const names = ends.map((site) => scene().sites[site].name);
  return layer.edge(...names) ?? layer.edge(...names.toReversed());
};

// The map as it starts, with figures in place of its pieces.
function heated({ places, bridges }) {
  const each = (things, made) => Object.fromEntries(Object.entries(things).map(([key, thing]) => [key, { ...thing, owner: 0, ...made(thing, key) }]));
  const badges = (look) => (look && look.text !== "0" ? [[look.text, ""]] : []);
  return {
    places: each(places, (_, at) => ({ pawns: [], badges: badges(heat.site(scene().sites[at].name)) })),
    bridges: each(bridges, (bridge) => {
      const look = heatOfBridge(heat, bridge);
      return { color: look?.fill, width: look && 4 + 12 * look.strength, badges: badges(look) };
    }),
  };
}

function aboutSite(at, { places, cards }) {
  const [{ name, label, degree, betweenness, choke }, { layers }, place] = [scene().sites[at], scene(), places[at] ?? {}];
  const slots = Object.entries(place.slots ?? {}).flatMap(([layer, { owner, height, piece, rows }]) => {
    const stack = owner ? seatChip(owner, `${height}${piece && ` ${piece}`} of seat ${owner}`) : "none";
    const counters = cells(rows).map(([name, value]) => [`${name}, ${layers[layer]}`, value]);
    return [...(owner || !rows.length ? [[layers.length > 1 ? layers[layer] : "Pieces", stack]] : []), ...counters];
  });
  const shape = [["Bridges at the start", degree], ["Shortest routes through it", number(betweenness, true)]];
  const rows = [...pawnRows(place), ...slots, ...cells(place.rows), ...heatRows((each) => each.site(name)), ...shape, ...(choke ? [["Choke point", "yes"]] : [])];
  return [element("h3", `Site ${label}${place.slots ? "" : " (merged away)"}`), table(rows), ...zoneViews(place.zones, cards)];
}

function aboutBridge({ ends, owner, rows, lanes }) {
  const { sites, layers } = scene();
  const open = layers.length > 1 ? [["Layers", Object.keys(lanes).map((layer) => layers[layer]).join(", ")]] : [];
  const title = `Bridge ${ends.map((site) => sites[site].label).join(" \u2013 ")}`;
  return [element("h3", title), table([["Owner", owner ? seatChip(owner) : "nobody"], ...cells(rows), ...heatRows((each) => heatOfBridge(each, { ends })), ...open])];
}

const replay = new Replay({
  open(pick) {
    const layered = scene().layers.length > 1;
    byId("layers-label").hidden = !layered;
    byId("structure").replaceChildren(element("h2", "The shape of the map"), ...scene().structure.map((text) => element("p", text)));
    return new MapView(byId("board"), scene(), layered && byId("layers").value === "apart", pick);
  },
  colorings: ["pieces", "betweenness", "degree", "community"],
  draw(now, before, first) {
    view.marksChokes = !heat;
    view.show(heat ? heated(first) : now, shade, picked.site ?? null, heat ? undefined : before);
  },
  details(now) {
    if ("site" in picked) return aboutSite(picked.site, now);
    return now.bridges[picked.bridge] ? aboutBridge(now.bridges[picked.bridge]) : [quiet("Click a site or a bridge for more.")];
  },
  key(shared) {
    const [by, { layers }] = [byId("heat").value, scene()];
    if (by !== "pieces") return [`${by === "community" ? "A colour is a community." : "Darker is more."} A black ring marks a choke point.`];
    if (layers.length === 1 || view.apart) return shared;
    return [...shared, `Wedges, clockwise from the top: ${layers.join(", ")}. A dot is a second piece. A dashed bridge is in some layers only.`];
  },
});

byId("layers").onchange = () => replay.open();
steerByKeys(() => ({ network: view.network, spots: scene().sites, at: picked.site }), (site) => replay.pick({ site }));
