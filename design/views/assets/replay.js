"use strict";

const seatColor = (seat) => data.colors[(seat - 1) % data.colors.length];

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
    return this.frames[byId("move").value];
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
    const seats = Array.from({ length: players }, (_, at) => seatLabel(at + 1, String(at + 1)));
    const rows = [...(points ? [[pointsName, points.map(String)]] : []), ...counts];
    return rows.length ? [table([["Seat", ...seats], ...rows.map(([name, values]) => [name, ...values])])] : [];
  }
}
