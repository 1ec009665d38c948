"use strict";

// What the replays of tracks and maps share: the slider, the log, the table, the key and the details of what is picked.
const LOG_REACH = 100; // moves, each way
let view = null;
let picked = {};
let heat = null; // the layer that is shown
const scene = () => data.scenes[byId("which").selectedIndex];

const quiet = (text) => classed("quiet", element("p", text));
const cells = (rows = []) => rows.map(([name, chips]) => [name, element("span", ...chips.flatMap((each, at) => [at ? ", " : "", chip(each)]))]);

function logEntry({ happened, cards, turn }, at, before) {
  const entry = element("li", ...storyLines(happened, { cards }));
  Object.assign(entry.dataset, { move: at }, before && turn !== before.turn && { turn });
  return entry;
}

// `board` has the parts that differ: `open` makes the view, `draw` paints it, and `details` and `key` give elements.
// Its `colorings` are those that need no play, of which the first shows the replay.
class Replay {
  constructor(board) {
    this.board = board;
    this.timer = null;
    byId("which").append(...data.names.map((name) => new Option(name)));
    byId("which-label").hidden = data.scenes.length < 2;
    byId("which").selectedIndex = Math.min(1, data.scenes.length - 1); // a comparison is about its variant
    byId("which").onchange = () => this.open();
    byId("zoom-in").onclick = () => view.zoom(1.4);
    byId("zoom-out").onclick = () => view.zoom(1 / 1.4);
    byId("zoom-fit").onclick = () => view.fit();
    byId("heat").onchange = () => this.show();
    byId("move").oninput = () => this.follow();
    byId("replay-play").onclick = () => this.run(!this.timer);
    byId("previous").onclick = (event) => this.step(-1, event.shiftKey);
    byId("next").onclick = (event) => this.step(1, event.shiftKey);
    byId("log").onclick = (event) => event.target.closest("li") && this.goTo(Number(event.target.closest("li").dataset.move));
    addEventListener("keydown", (event) => this.steer(event));
    this.open();
  }

  get at() {
    return Number(byId("move").value);
  }

  // The board, lists and tables have their own use for the arrow keys.
  steer(event) {
    const { target, key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
    const arrows = target === document.body || target.closest("#stepping, #log, #table") ? { ArrowLeft: -1, ArrowRight: 1 } : {};
    const way = { ",": -1, "<": -1, ".": 1, ">": 1, ...arrows }[key];
    if (!way) return;
    event.preventDefault();
    this.step(way, shiftKey);
  }

  // A whole turn's step stops where a turn has just ended.
  step(way, isWholeTurn) {
    const isInTurn = (at) => at in this.frames && this.frames[at].turn === this.frames[at + 1]?.turn;
    let at = this.at + way;
    while (isWholeTurn && isInTurn(at)) at += way;
    this.goTo(at);
  }

  goTo(at) {
    this.run(false);
    byId("move").value = at;
    this.follow();
  }

  open() {
    view?.destroy();
    picked = {};
    let whole = {};
    this.frames = scene().frames.map((changes) => (whole = changed(whole, changes)));
    byId("move").max = this.frames.length - 1;
    byId("log").replaceChildren();
    byId("meanings").textContent = Object.entries(whole.meanings).map(([name, meaning]) => `${name}: ${meaning}`).join(" ");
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
    const { at } = this;
    const [now, before] = [this.frames[at], this.frames[Math.max(at - 1, 0)]];
    this.tell(now);
    this.board.draw(now, before, this.frames[0]);
    paintTable(byId("panels"), now);
    byId("details").replaceChildren(...this.board.details(now));
    const seats = now.panels.slice(1).map((_, at) => seatChip(at + 1));
    const badges = now.key.map(([text, name]) => element("span", classed("badge", element("span", text)), name));
    byId("key").replaceChildren(...(heat ? [heat.key] : this.board.key([...seats, ...badges], now)).map((each) => element("span", each)));
  }

  tell({ happened, cards, turn }) {
    const [log, last] = [byId("log"), this.frames.length - 1];
    byId("move-text").replaceChildren(...storyLines(happened, { cards }));
    byId("move-turn").textContent = `Turn ${turn} of ${this.frames[last].turn}`;
    // A button that is disabled would lose the focus.
    byId("previous").ariaDisabled = this.at === 0;
    byId("next").ariaDisabled = this.at === last;
    const entry = this.entryInLog();
    log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    entry.ariaCurrent = "step";
    log.scrollTop = Math.min(entry.offsetTop, entry.offsetTop + entry.offsetHeight - 0.8 * log.clientHeight);
  }

  // The log has the moves round the present one, as thousands would make each step slow.
  entryInLog() {
    const entryOf = (at) => byId("log").querySelector(`[data-move="${Math.max(0, Math.min(at, this.frames.length - 1))}"]`);
    if (!entryOf(this.at - LOG_REACH / 2) || !entryOf(this.at + LOG_REACH / 2)) {
      const first = Math.max(0, this.at - LOG_REACH);
      const near = this.frames.slice(first, this.at + LOG_REACH + 1);
      byId("log").replaceChildren(...near.map((frame, at) => logEntry(frame, first + at, this.frames[first + at - 1])));
    }
    return entryOf(this.at);
  }

  run(running) {
    const slider = byId("move");
    clearInterval(this.timer);
    if (running && slider.value === slider.max) slider.value = 0;
    this.timer = running && setInterval(() => {
      slider.stepUp();
      this.follow();
      if (slider.value === slider.max) this.run(false);
    }, 400);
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
