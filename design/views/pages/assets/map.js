"use strict";

let view = null;
let picked = {};
const scene = () => data.scenes[byId("which").selectedIndex];
const replay = new Replay(draw);

function shade(site) {
  const by = byId("heat").value;
  if (by === "pieces") return null;
  if (by === "community") return data.colors[site.community % data.colors.length];
  const most = Math.max(...scene().sites.map((each) => each[by])) || 1;
  return `hsl(262 45% ${97 - 52 * site[by] / most}%)`;
}

function aboutSite(at, frame) {
  const { label, degree, betweenness, choke } = scene().sites[at];
  const slots = frame.slots.filter(([site]) => site === at).map(([, layer]) => [layer, ...frame[`slot ${at} ${layer}`]]);
  const stacks = slots.map(([layer, owner, height]) =>
    [scene().layers.length > 1 ? scene().layers[layer] : "Pieces", owner ? seatLabel(owner, `${height} of seat ${owner}`) : "none"]);
  const shape = [["Bridges at the start", degree], ["Shortest routes through it", number(betweenness, true)]];
  const rows = [...stacks, ...Object.entries(slots[0]?.[3] ?? {}), ...shape, ...(choke ? [["Choke point", "yes"]] : [])];
  return [element("h3", `Site ${label}${slots.length ? "" : " (merged away)"}`), table(rows)];
}

function aboutBridge({ from, to, owner, facts, layers }) {
  const names = [from, to].map((site) => scene().sites[site].label);
  const rows = [["Owner", owner ? seatLabel(owner) : "nobody"], ...Object.entries(facts)];
  if (scene().layers.length > 1) rows.push(["Layers", [...layers].map((layer) => scene().layers[layer]).join(", ")]);
  return [element("h3", `Bridge ${names.join(" \u2013 ")}`), table(rows)];
}

function draw(frame) {
  view.show(frame, shade, picked.site ?? null);
  const about = "site" in picked ? aboutSite(picked.site, frame) : picked.line ? aboutBridge(picked.line) : [quiet("Click a site or a bridge for more.")];
  byId("details").replaceChildren(element("h2", "At this move"), ...replay.standings(scene()), ...about);

  const { players, layers } = scene();
  const wedges = layers.length > 1 && !view.apart ? [`Wedges, clockwise from the top: ${layers.join(", ")}. A dot is a second piece. A dashed bridge is in some layers only.`] : [];
  const shading = byId("heat").value === "community" ? "A colour is a community." : "Darker is more.";
  const key = byId("heat").value === "pieces" ? [...seats(players).map((seat) => seatLabel(seat)), ...wedges] : [`${shading} A black ring marks a choke point.`];
  byId("key").replaceChildren(...key.map((each) => element("span", each)));
}

function pick(thing) {
  picked = thing;
  replay.show();
}

function openScene() {
  view?.destroy();
  picked = {};
  const layered = scene().layers.length > 1;
  byId("layers-label").hidden = !layered;
  view = new MapView(byId("board"), scene(), layered && byId("layers").value === "apart", pick);
  if (!view.apart) addBackdrop(view.network, data.backdrops[byId("which").selectedIndex]);
  byId("structure").replaceChildren(element("h2", "The shape of the map"), ...scene().structure.map((text) => element("p", text)));
  replay.load(scene().frames);
}

byId("layers").onchange = openScene;
byId("heat").onchange = () => replay.show();
steerByKeys(() => ({ network: view.network, spots: scene().sites, at: picked.site }), (site) => pick({ site }));
offerScenes(openScene, () => view);
