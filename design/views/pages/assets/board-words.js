"use strict";

// The words of a board's places. BoardPainter gives it `scene`, `places`, `hasWedges`, `shadeOf` and `slotsOf`.
const NEAR_PIXELS = 44; // a place that is this large shows all its words

class WordPainter extends MovePainter {
  // A name that lies beside its place needs less of it.
  isLegible({ size, side }) {
    const pixels = this.scene.names.length > 400 ? 28 : 15;
    return size * this.scale >= (side ? 0.6 : 1) * pixels;
  }

  paintWords(place) {
    if (!this.isLegible(place)) return;
    const { x, y, size } = place;
    const shade = this.shadeOf(place);
    const distance = size * this.scale < NEAR_PIXELS ? "far" : "near";
    const isSeen = ({ seen }) => !seen || seen === distance;
    const figureName = this.figureLettering(place);
    const hasFigure = Boolean(shade?.text) && isSeen(this.look.lettering[figureName]);
    const words = hasFigure ? { ...place.words, [figureName]: shade.text } : place.words;
    const owner = !shade && !this.hasWedges && this.slotsOf(place)[0]?.[1].owner;
    const ground = owner ? this.seat(owner) : shade?.fill ?? place.fill;
    const lightInk = shade?.dark ? "#fff" : null;
    const ink = owner ? inkOn(ground) : lightInk;
    const halo = this.scene.kind === "track" ? ground : undefined;

    for (const [name, text] of Object.entries(words)) {
      const hasWholeSite = name === "hub" && place.kind === "site" && !this.hasWedges;
      const lettering = this.look.lettering[hasWholeSite ? "inside" : name];
      if (!isSeen(lettering) || (lettering.yields && hasFigure)) continue;
      if (lettering.outside) {
        this.writeBeside(place, text, lettering);
      } else {
        const color = ink ?? lettering.color;
        const look = { ...lettering, height: lettering.height * size, width: lettering.width * size, color, halo };
        this.write(text, x + lettering.x * size, y + lettering.y * size, look);
      }
    }
  }

  figureLettering({ outline, words }) {
    if (outline === "tile") return "figure";
    return words.site ? "whole figure" : "low figure";
  }

  // These words grow on a small screen, but stay on the board.
  writeBeside({ x, y, size, side: [right, down] }, text, lettering) {
    const lines = text.split("\n");
    const height = Math.min(1.7 * lettering.height, this.atLeast(lettering.height, 9.5));
    this.setType(height, lettering.bold);
    const half = Math.max(...lines.map((line) => this.context.measureText(line).width)) / 2;
    const rim = 0.53 * size / Math.hypot(right, down);
    const middle = clamped(x + right * (rim + half), this.scene.box[0] + half, this.scene.box[2] - half);
    const look = { ...lettering, height, width: Infinity, halo: this.look.colors.mat };
    this.write(text, middle, y + down * (rim + 0.54 * height * lines.length), look);
  }

  // Where places are too small for their names, a few are named in larger type, about 100 pixels apart.
  paintMilestones() {
    const [left, top, right, bottom] = this.scene.box;
    const stride = this.scene.names.length * (100 / this.scale) ** 2 / ((right - left) * (bottom - top));
    const every = [5, 10, 20, 50, 100, 200, 500].find((round) => round >= stride) ?? 1000;
    for (const place of this.places) {
      if (this.isLegible(place) || (place.number % every && place.kind !== "goal")) continue;
      const text = (place.site ?? place.name).slice(0, 8);
      const half = 3.6 * text.length / this.scale;
      this.write(text, clamped(place.x, left + half, right - half), place.y, { height: 11 / this.scale, bold: true, halo: "#fff" });
    }
  }
}
