"use strict";

// The controls round a track board.
const base = data.scenes[0];
const baseIndex = new Map(base.names.map((name, at) => [name, at]));
const NOBODY = { places: {} };
const faults = Map.groupBy(base.faults ?? [], ([square]) => square);

const views = data.scenes.flatMap((scene, at) => {
  const name = data.scenes.length > 2 ? `: ${data.names[at]}` : "";
  if (!at) return [{ scene, title: "Base" }];
  if (!scene.isComparable) return [{ scene, title: data.names[at] }]; // another game is no variant
  return [{ scene, title: `Variant${name}` }, { scene, title: `Change${name}`, isChange: true }];
});
let view, board, picked, timer;

const frame = () => Number(byId("turn").value);
const turnsText = () => `${data.turns[frame()].toLocaleString("en")} turn${data.turns[frame()] === 1 ? "" : "s"}`;
const heatTitle = (scene) => (scene.heatIsShare ? "Share of throws" : "Visits in a game");
const measures = {
  cloud: { of: (scene) => scene.frames[frame()] ?? [], isShare: () => true, title: () => `Here after ${turnsText()}` },
  heat: { of: (scene) => scene.heat, isShare: (scene) => scene.heatIsShare, title: heatTitle },
};

function shades() {
  const [measure, { scene, isChange }] = [measures[byId("heat").value], view];
  const byName = (shade) => Object.fromEntries(scene.names.map((name, at) => [name, shade(name, at)]));
  byId("scale").hidden = byId("bend-label").hidden = !measure;
  if (!measure) return faults.size ? byName((name) => ({ fill: faults.has(name) ? "#ffd98a" : scene.look.colors.paper })) : null;
  const [own, before, isShare] = [measure.of(scene), measure.of(base), measure.isShare(scene)];
  const values = scene.names.map((name, at) => (own[at] ?? 0) - (isChange ? before[baseIndex.get(name)] ?? 0 : 0));
  // Pawns pile up on the goal, and every one leaves the start, which would swamp the scale.
  const swamping = isShare ? ["goal"] : ["goal", "start"];
  const swamps = (name) => (isChange ? [scene, base] : [scene]).some(({ places }) => swamping.includes(places[name]?.kind));
  const sizes = values.filter((_, at) => !swamps(scene.names[at]));
  const scale = new HeatScale(sizes.some(Boolean) ? sizes : values, isChange || byId("bend").value === "linear");
  byId("bend-label").hidden = isChange;
  byId("scale-low").textContent = number(isChange ? -scale.top : 0, isShare, isChange);
  byId("scale-half").textContent = scale.power < 1 ? number(scale.half, isShare) : "";
  byId("scale-high").textContent = number(scale.top, isShare, isChange);
  byId("ramp").style.background = `linear-gradient(to right, ${isChange ? `${HeatScale.color(1, true)},` : ""} ${HeatScale.color(0)}, ${HeatScale.color(1)})`;
  return byName((_, at) => {
    const worthWriting = Math.abs(values[at]) >= (isShare ? 0.00005 : 0.005);
    return { ...scale.shade(values[at]), text: worthWriting ? number(values[at], isShare, isChange) : "" };
  });
}

// One row of figures: this scene's value or, beside a base that it resembles, the base's, this one's and the change.
function figures(title, own, before, isShare) {
  if (!view.scene.isComparable) return [title, number(own, isShare)];
  return [title, number(before, isShare), number(own, isShare), number((own ?? 0) - (before ?? 0), isShare, true)];
}

function details() {
  const { scene } = view;
  const header = scene.isComparable ? [["", "Base", "Variant", "Change"]] : [];
  if (picked.drawn) {
    const { name, between, facts = [], mark } = picked.drawn;
    const [title, metric] = [`Taken in a ${scene.heatIsShare ? "throw" : "game"}`, `slides.${between.join(".")}`];
    const uses = name.startsWith("slide") && scene.frames.length ? [table([...header, figures(title, scene.uses[metric], base.uses[metric], false)])] : [];
    return [element("h2", name + (mark === "added" ? " (added)" : "")), ...uses, table(facts)];
  }
  if (picked.place === undefined) {
    const changes = scene.changes.length ? [element("h3", "Changes to the board"), ...scene.changes.slice(0, 40).map((line) => element("p", line))] : [];
    const more = scene.changes.length > 40 ? [element("p", `and ${scene.changes.length - 40} more`)] : [];
    return [element("h2", "Details"), element("p", "Click a square or an edge. On the board, the arrow keys pick a square and E its edges."), ...changes, ...more];
  }
  const [name, square, at] = [picked.place, scene.places[picked.place], scene.names.indexOf(picked.place)];
  const rows = Object.values(measures)
    .filter((measure) => (measure !== measures.cloud || frame() > 0) && measure.of(scene).length)
    .map((measure) => figures(measure.title(scene), measure.of(scene)[at], measure.of(base)[baseIndex.get(name)], measure.isShare(scene)));
  const fault = faults.has(name) ? `Fault: ${faults.get(name).map(([, what]) => what).join(", ")}.` : "No way home: no pawn can finish from here.";
  const [moves, onwards] = [scene.moves[at] ?? [], scene.unfolded ? "One step from here leads to" : "A turn played from here most likely ends on"];
  return [
    element("h2", squareTitle(name, square)),
    ...(scene.traps.includes(name) ? [element("p", fault)] : []),
    ...(square.deed ? [element("p", `Effect: ${square.deed}.`)] : []),
    table([...(rows.length ? header : []), ...rows]),
    ...(square.facts ? [element("h3", "Attributes"), table(square.facts)] : []),
    ...(moves.length ? [element("h3", onwards)] : []),
    table(moves.map(([to, chance]) => [to, number(chance, true)])),
  ];
}

// The cloud is one pawn's. Where several race, the game is over sooner than that pawn is home.
function progress() {
  const { names, places, players, over } = view.scene;
  const home = measures.cloud.of(view.scene).filter((_, at) => places[names[at]].kind === "goal");
  if (!home.length) return "";
  const share = number(home.reduce((a, b) => a + b), true);
  if (players === 1) return `, ${share} finished`;
  return `${over.length ? ` each, ${number(over[frame()], true)} of games are over` : ""}. A pawn alone is home by then with a chance of ${share}.`;
}

function update() {
  const following = byId("heat").value === "cloud";
  byId("turn-text").textContent = following ? `After ${turnsText()}${progress()}` : "Slide to follow a pawn";
  if (byId("now")) {
    const along = data.turns[frame()] / byId("chart").dataset.last;
    for (const end of ["x1", "x2"]) byId("now").setAttribute(end, `${100 * along}%`);
    byId("now").setAttribute("visibility", following && along <= 1 ? "visible" : "hidden");
  }
  byId("details").replaceChildren(...details());
  board.show({ contents: NOBODY, shades: shades(), traps: view.scene.traps, picked });
}

function pick(thing) {
  picked = thing;
  update();
}

function legend(scene) {
  const trap = Object.assign(element("b", "!"), { className: "trap" });
  byId("edge-legend").replaceChildren(...boardKey(scene), ...(scene.traps.length ? [element("span", trap, faults.size ? "fault" : "no way home")] : []));
}

function open(at) {
  const name = picked?.place;
  view = views[at];
  const { scene } = view;
  if (board?.scene !== scene) {
    board?.destroy();
    board = openReportBoard(scene, pick);
  }
  const chosen = byId("heat").value;
  const options = [
    ...(scene.heat.length ? [new Option(heatTitle(scene), "heat")] : []),
    ...(scene.frames.length ? [new Option("Position by turn", "cloud")] : []),
    new Option("Plain board", "plain"),
  ];
  byId("heat").replaceChildren(...options);
  if (options.some((option) => option.value === chosen)) byId("heat").value = chosen;
  byId("turn-text").classList.toggle("long", scene.players > 1);
  legend(scene);
  pick(scene.names.includes(name) ? { place: name } : {});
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
byId("heat").onchange = byId("bend").onchange = update;
byId("turn").oninput = follow;
byId("play").onclick = () => play(!timer);
byId("zoom-in").onclick = () => board.zoom(1.5);
byId("zoom-out").onclick = () => board.zoom(1 / 1.5);
byId("zoom-fit").onclick = () => board.fit();

open(byId("which").value);
if (data.after !== null && !base.unfolded) follow();
