"use strict";

// What the replays of tracks and maps share: the slider, the table, the key and the details of what is picked.
let view = null;
let picked = {};
let heat = null; // the layer that is shown
const scene = () => data.scenes[byId("which").selectedIndex];

const quiet = (text) => classed("quiet", element("p", text));
const cells = (rows = []) => rows.map(([name, chips]) => [name, element("span", ...chips.flatMap((each, at) => [at ? ", " : "", chip(each)]))]);

// The reverse of scene/changes.py. What has not changed is shared with `old`.
function changed(old, changes) {
  if (Array.isArray(changes)) return changes[0];
  const made = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, change] of Object.entries(changes)) {
    if (change.length === 0) delete made[key];
    else made[key] = changed(old[key], change);
  }
  return made;
}

// `board` has the parts that differ: `open` makes the view, `draw` paints it, and `details` and `key` give elements.
// Its `colorings` are those that need no play, of which the first shows the replay.
class Replay {
  constructor(board) {
    this.board = board;
    this.timer = null;
    byId("which").append(...data.names.map((name) => new Option(name)));
    byId("which-label").hidden = data.scenes.length < 2;
    byId("which").onchange = () => this.open();
    byId("zoom-in").onclick = () => view.zoom(1.4);
    byId("zoom-out").onclick = () => view.zoom(1 / 1.4);
    byId("zoom-fit").onclick = () => view.fit();
    byId("heat").onchange = () => this.show();
    byId("move").oninput = () => this.follow();
    byId("replay-play").onclick = () => this.run(!this.timer);
    this.open();
  }

  open() {
    view?.destroy();
    picked = {};
    let whole = {};
    this.frames = scene().frames.map((changes) => (whole = changed(whole, changes)));
    byId("move").max = this.frames.length - 1;
    const [chosen, titles] = [byId("heat").value, scene().heat.map(({ title }) => title)];
    const colorings = [...titles, ...this.board.colorings];
    byId("heat").replaceChildren(...colorings.map((name) => new Option(name)));
    byId("heat").value = colorings.includes(chosen) ? chosen : colorings[0];
    view = this.board.open((thing) => this.pick(thing));
    this.run(false);
    this.show();
  }

  pick(thing) {
    picked = thing;
    this.show();
  }

  // Figures would hide the pieces.
  follow() {
    if (heat) byId("heat").value = this.board.colorings[0];
    this.show();
  }

  show() {
    const layer = scene().heat[byId("heat").selectedIndex];
    heat = layer && new Heat(layer);
    const at = Number(byId("move").value);
    const [now, before] = [this.frames[at], this.frames[Math.max(at - 1, 0)]];
    byId("move-text").replaceChildren(...storyLines(now.happened, { cards: now.cards }));
    this.board.draw(now, before, this.frames[0]);
    paintTable(byId("table"), now);
    byId("details").replaceChildren(...this.board.details(now));
    const seats = now.panels.slice(1).map((_, at) => seatChip(at + 1));
    const badges = now.key.map(([text, name]) => element("span", classed("badge", element("span", text)), name));
    byId("key").replaceChildren(...(heat ? [heat.key] : this.board.key([...seats, ...badges])).map((each) => element("span", each)));
  }

  run(running) {
    const slider = byId("move");
    clearInterval(this.timer);
    if (running && slider.value === slider.max) slider.value = 0;
    this.timer = running && setInterval(() => {
      slider.stepUp();
      this.follow();
      if (slider.value === slider.max) this.run(false);
    }, 250);
    byId("replay-play").textContent = running ? "Pause" : "Play";
  }
}

function pawnRows({ pawns = [] }) {
  return pawns.map(([seat, count]) => [count > 1 ? "Pawns" : "Pawn", seatChip(seat, `${count > 1 ? `${count} of ` : ""}seat ${seat}`)]);
}

// Every layer's figure for a site or an edge.
function heatRows(look) {
  const looks = scene().heat.map((layer) => [layer.title, look(new Heat(layer))]);
  return looks.filter(([, each]) => each).map(([title, { text }]) => [title, text]);
}
