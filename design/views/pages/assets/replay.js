"use strict";

const seatColor = (seat) => data.colors[(seat - 1) % data.colors.length];

const seats = (players) => Array.from({ length: players }, (_, at) => at + 1);

function quiet(text) {
  return Object.assign(element("p", text), { className: "quiet" });
}

// Fills the list of scenes, connects the zoom buttons, and opens the first.
function offerScenes(open, view) {
  byId("which").append(...data.names.map((name) => new Option(name)));
  byId("which-label").hidden = data.scenes.length < 2;
  byId("which").onchange = open;
  byId("zoom-in").onclick = () => view().zoom(1.4);
  byId("zoom-out").onclick = () => view().zoom(1 / 1.4);
  byId("zoom-fit").onclick = () => view().fit();
  open();
}

function seatLabel(seat, text = `Seat ${seat}`) {
  const dot = element("i");
  dot.className = "seat";
  dot.style.background = seatColor(seat);
  return element("span", dot, text);
}

// The move slider. Each frame holds only what has changed; `onFrame` gets the whole.
class Replay {
  constructor(onFrame) {
    this.onFrame = onFrame;
    this.timer = null;
    byId("move").addEventListener("input", () => this.show());
    byId("replay-play").addEventListener("click", () => this.run(!this.timer));
  }

  load(frames) {
    let whole = {};
    this.frames = frames.map((frame) => (whole = { ...whole, ...frame }));
    byId("move").max = frames.length - 1;
    this.run(false);
    this.show();
  }

  get frame() {
    return this.frames?.[byId("move").value];
  }

  show() {
    byId("move-text").textContent = this.frame.text;
    this.onFrame(this.frame);
  }

  run(running) {
    const slider = byId("move");
    clearInterval(this.timer);
    if (running && slider.value === slider.max) slider.value = 0;
    this.timer = running && setInterval(() => {
      slider.stepUp();
      this.show();
      if (slider.value === slider.max) this.run(false);
    }, 250);
    byId("replay-play").textContent = running ? "Pause" : "Play";
  }

  // Scores and counters, with a column for each seat.
  standings({ players, pointsName }) {
    const { points, counts } = this.frame;
    const rows = [...(points ? [[pointsName, points.map(String)]] : []), ...counts];
    return rows.length ? [table([["Seat", ...seats(players).map((seat) => seatLabel(seat, String(seat)))], ...rows.map(([name, values]) => [name, ...values])])] : [];
  }
}
