"use strict";

// The controls round a track board.
const base = data.scenes[0];
const baseIndex = new Map(base.tiles.map((tile, at) => [tile.name, at]));
const faults = Map.groupBy(base.faults ?? [], ([square]) => square);
const MORE = [84, 39, 143];
const LESS = [0, 109, 80];

const views = data.scenes.flatMap((scene, at) => {
  const name = data.scenes.length > 2 ? `: ${data.names[at]}` : "";
  if (!at) return [{ scene, title: "Base" }];
  const comparable = !scene.unfolded && scene.heatIsShare === base.heatIsShare;
  return [{ scene, title: `Variant${name}` }, ...(comparable ? [{ scene, title: `Change${name}`, isChange: true }] : [])];
});
let view, board, picked, timer;

const frame = () => Number(byId("turn").value);
const turnsText = () => `${data.turns[frame()].toLocaleString("en")} turn${data.turns[frame()] === 1 ? "" : "s"}`;
const heatTitle = (scene) => (scene.heatIsShare ? "Share of throws" : "Visits in a game");
const measures = {
  cloud: { of: (scene) => scene.frames[frame()] ?? [], isShare: () => true, title: () => `Here after ${turnsText()}` },
  heat: { of: (scene) => scene.heat, isShare: (scene) => scene.heatIsShare, title: heatTitle },
};

function mix(color, strength) {
  return `rgb(${color.map((channel) => Math.round(253 + (channel - 253) * strength))})`;
}

function shades() {
  const measure = measures[byId("heat").value];
  byId("scale").hidden = !measure;
  if (!measure) return faults.size ? view.scene.tiles.map((tile) => ({ fill: faults.has(tile.name) ? "#ffd98a" : "#fbfbfd" })) : null;
  const { scene, isChange } = view;
  const [own, before, isShare] = [measure.of(scene), measure.of(base), measure.isShare(scene)];
  const values = scene.tiles.map((tile, at) => (own[at] ?? 0) - (isChange ? before[baseIndex.get(tile.name)] ?? 0 : 0));
  // Pawns pile up on the goal, and every one leaves the start, which would swamp the scale.
  const swamping = isShare ? ["goal"] : ["goal", "start"];
  const sizes = values.filter((_, at) => !swamping.includes(scene.tiles[at].kind)).map(Math.abs);
  const top = Math.max(...sizes) || Math.max(...values.map(Math.abs));
  byId("scale-low").textContent = number(isChange ? -top : 0, isShare, isChange);
  byId("scale-high").textContent = number(top, isShare, isChange);
  byId("ramp").style.background = `linear-gradient(to right, ${isChange ? `${mix(LESS, 0.85)},` : ""} ${mix(MORE, 0)}, ${mix(MORE, 0.85)})`;
  return values.map((value) => {
    const strength = 0.85 * Math.min(1, Math.abs(value) / (top || 1));
    const worthWriting = Math.abs(value) >= (isShare ? 0.00005 : 0.005);
    return { fill: mix(value < 0 ? LESS : MORE, strength), dark: strength > 0.62, text: worthWriting ? number(value, isShare, isChange) : "" };
  });
}

// One row of figures: this scene's value or, in a comparison, the base's, this one's and the change.
function figures(title, own, before, isShare) {
  if (view.scene === base) return [title, number(own, isShare)];
  return [title, number(before, isShare), number(own, isShare), number((own ?? 0) - (before ?? 0), isShare, true)];
}

function details() {
  const { scene } = view;
  const header = scene === base ? [] : [["", "Base", "Variant", "Change"]];
  if (picked.edge) {
    const { name, metric, facts, style } = picked.edge;
    const title = `Taken in a ${scene.heatIsShare ? "throw" : "game"}`;
    const uses = metric && scene.frames.length ? [table([...header, figures(title, scene.uses[metric], base.uses[metric], false)])] : [];
    return [element("h2", name + (style === "added" || style === "removed" ? ` (${style})` : "")), ...uses, table(facts)];
  }
  if (picked.tile === undefined) {
    const changes = scene.changes.length ? [element("h3", "Changes to the board"), ...scene.changes.slice(0, 40).map((line) => element("p", line))] : [];
    const more = scene.changes.length > 40 ? [element("p", `and ${scene.changes.length - 40} more`)] : [];
    return [element("h2", "Details"), element("p", "Click a square or an edge, or use the arrow keys on the board."), ...changes, ...more];
  }
  const tile = scene.tiles[picked.tile];
  const rows = Object.values(measures)
    .filter((measure) => measure !== measures.cloud || frame() > 0)
    .filter((measure) => measure.of(scene).length && measure.isShare(scene) === measure.isShare(base))
    .map((measure) => figures(measure.title(scene), measure.of(scene)[picked.tile], measure.of(base)[baseIndex.get(tile.name)], measure.isShare(scene)));
  const fault = faults.has(tile.name) ? `Fault: ${faults.get(tile.name).map(([, what]) => what).join(", ")}.` : "A trap: no pawn can finish from here.";
  const onwards = scene.unfolded ? "One step from here leads to" : "A turn played from here most likely ends on";
  return [
    element("h2", `Square ${tile.name}${tile.label ? `: ${tile.label}` : ""}${tile.mark ? ` (${tile.mark})` : ""}`),
    ...(scene.traps.includes(tile.name) ? [element("p", fault)] : []),
    table([...(rows.length ? header : []), ...rows]),
    element("h3", "Attributes"),
    table(tile.facts),
    ...(tile.moves.length ? [element("h3", onwards)] : []),
    table(tile.moves.map(([name, chance]) => [name, number(chance, true)])),
  ];
}

function update() {
  const cloud = measures.cloud.of(view.scene);
  const goals = view.scene.tiles.flatMap((tile, at) => (tile.kind === "goal" ? [cloud[at] ?? 0] : []));
  const finished = goals.length ? `, ${number(goals.reduce((a, b) => a + b), true)} finished` : "";
  const following = byId("heat").value === "cloud";
  byId("turn-text").textContent = following ? `After ${turnsText()}${finished}` : "Slide to follow a pawn";
  if (byId("now")) {
    const along = data.turns[frame()] / byId("chart").dataset.last;
    for (const end of ["x1", "x2"]) byId("now").setAttribute(end, `${100 * along}%`);
    byId("now").setAttribute("visibility", following && along <= 1 ? "visible" : "hidden");
  }
  byId("details").replaceChildren(...details());
  board.show(shades(), picked.tile ?? null);
}

function pick(thing) {
  picked = thing;
  update();
}

function legend(scene) {
  const used = new Set(scene.network.edges.map((edge) => edge.style));
  const entries = data.styles.filter(([name]) => used.has(name)).map(([name, style]) => {
    const line = element("i");
    line.className = "line";
    line.style.borderTop = `${Math.round(style.width)}px ${style.dashes ? "dashed" : "solid"} ${style.color}`;
    return element("span", line, name);
  });
  if (scene.tiles.some((tile) => tile.hasEffect)) entries.push(element("span", "\u2605 effect"));
  if (scene.traps.length) entries.push(element("span", `\u26a0\ufe0e ${faults.size ? "fault" : "trap"}`));
  byId("edge-legend").replaceChildren(...entries);
}

function open(at) {
  const name = view?.scene.tiles[picked.tile]?.name;
  view = views[at];
  const { scene } = view;
  if (board?.scene !== scene) {
    board?.destroy();
    board = new BoardView(byId("board"), scene, pick);
  }
  const chosen = byId("heat").value;
  const options = [
    ...(scene.heat.length ? [new Option(heatTitle(scene), "heat")] : []),
    ...(scene.frames.length ? [new Option("Position by turn", "cloud")] : []),
    new Option("Plain board", "plain"),
  ];
  byId("heat").replaceChildren(...options);
  if (options.some((option) => option.value === chosen)) byId("heat").value = chosen;
  legend(scene);
  const tile = scene.tiles.findIndex((each) => each.name === name);
  pick(tile < 0 ? {} : { tile });
}

function follow() {
  byId("heat").value = "cloud";
  update();
}

function play(on) {
  clearInterval(timer);
  byId("play").textContent = on ? "Pause" : "Play";
  if (on && frame() === data.turns.length - 1) byId("turn").value = 0;
  timer = on && setInterval(() => {
    byId("turn").stepUp();
    follow();
    if (frame() === data.turns.length - 1) play(false);
  }, 200);
}

byId("which").append(...views.map(({ title }, at) => new Option(title, at)));
byId("which-label").hidden = views.length === 1;
byId("time").hidden = byId("heat-label").hidden = !base.frames.length;
byId("turn").max = data.turns.length - 1;
byId("turn").value = data.turns.indexOf(data.after ?? 0);
byId("which").value = Math.min(views.length - 1, views[2]?.isChange ? 2 : 1);

byId("which").onchange = () => open(byId("which").value);
byId("heat").onchange = update;
byId("turn").oninput = follow;
byId("play").onclick = () => play(!timer);
byId("zoom-in").onclick = () => board.zoom(1.5);
byId("zoom-out").onclick = () => board.zoom(1 / 1.5);
byId("zoom-fit").onclick = () => board.fit();
steerByKeys(() => ({ network: board.network, spots: view.scene.tiles, at: picked.tile }), (tile) => pick({ tile }));

open(byId("which").value);
if (data.after !== null && !base.unfolded) follow();
