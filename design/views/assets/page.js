"use strict";

// What every page's scripts share. Users' text only ever goes into text nodes or onto a canvas.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function table(rows) {
  return element("table", element("tbody", ...rows.map(([first, ...rest]) =>
    element("tr", element("th", first), ...rest.map((cell) => element("td", cell))))));
}

// The designer's own picture of the board, behind whatever else is on the network's canvas.
function addBackdrop(network, backdrop) {
  if (!backdrop) return;
  const image = Object.assign(new Image(), { src: backdrop.source, onload: () => network.body && network.redraw() });
  network.on("afterDrawing", (context) => {
    context.save();
    context.globalCompositeOperation = "destination-over";
    context.drawImage(image, backdrop.x - backdrop.w / 2, backdrop.y - backdrop.h / 2, backdrop.w, backdrop.h);
    context.restore();
  });
}

function number(value, isShare, signed = false) {
  if (value === undefined) return "none";
  const size = Math.abs(isShare ? 100 * value : value);
  const digits = size === 0 ? "0" : size < 0.01 ? size.toPrecision(1) : size.toFixed(size < 10 ? 2 : size < 100 ? 1 : 0);
  return (value < 0 ? "\u2212" : signed && value ? "+" : "") + digits + (isShare ? (signed ? " pt" : "%") : "");
}
