"use strict";

// What is painted on a track and on a map alike: pawns, badges and lettering.
const INK = "#1c2230";
const JUST_CHANGED = "rgba(106, 81, 163, 0.35)";

const seatColor = (seat) => data.colors[(seat - 1) % data.colors.length];

// Black or white, whichever reads better on #rrggbb.
function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 140 ? "#fff" : INK;
}

function setType(context, size) {
  Object.assign(context, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
}

function fillAndRim(context, fillStyle, lineWidth) {
  Object.assign(context, { fillStyle, strokeStyle: INK, lineWidth });
  context.fill();
  context.stroke();
}

// A row with its middle at x, y. The pawns of one seat are one stack, and they overlap to keep within `width`.
function drawPawns(context, pawns = [], x, y, radius, width) {
  const step = Math.min(2.1 * radius, (width - 2 * radius) / (pawns.length - 1 || 1));
  pawns.forEach(([seat, count], at) => {
    const left = x + step * (at - (pawns.length - 1) / 2);
    for (let under = Math.min(count, 3) - 1; under >= 0; under--) {
      context.beginPath();
      context.arc(left, y + 0.2 * radius * under, radius, 0, 2 * Math.PI);
      fillAndRim(context, seatColor(seat), radius / 8);
    }
    setType(context, (count > 1 ? 1 : 1.25) * radius);
    context.fillStyle = inkOn(seatColor(seat));
    context.fillText(count > 1 ? `\u00d7${count}` : seat, left, y + 0.06 * radius, 1.7 * radius);
  });
}

// A row of labels with its middle at x, y. They are square, so that none is taken for a pawn.
function drawBadges(context, badges = [], x, y, height) {
  if (!badges.length) return;
  setType(context, 0.8 * height);
  const widths = badges.map(([text]) => Math.min(4 * height, Math.max(height, context.measureText(text).width + 0.3 * height)));
  let left = x - widths.reduce((sum, width) => sum + width) / 2;
  badges.forEach(([text, color], at) => {
    context.beginPath();
    context.roundRect(left, y - height / 2, widths[at], height, height / 6);
    fillAndRim(context, color || "#ffffff", height / 16);
    context.fillStyle = inkOn(color || "#ffffff");
    context.fillText(text, left + widths[at] / 2, y + 0.05 * height, widths[at]);
    left += widths[at];
  });
}
