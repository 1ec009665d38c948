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

// On the board, left and right step through `spots` in order, up and down go to the nearest that way, and + and - zoom.
// `shown` gives the network, the spots and the picked one's number, as they are when a key is pressed.
function steerByKeys(shown, pick) {
  byId("board").onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    byId({ "+": "zoom-in", "=": "zoom-in", "-": "zoom-out" }[event.key])?.click();
    const { network, spots, at } = shown();
    const step = (by) => (at === undefined ? 0 : (at + by + spots.length) % spots.length);
    const nearest = (down) => {
      if (at === undefined) return 0;
      const costs = spots.map(({ x, y }) => {
        const ahead = down * (y - spots[at].y);
        return ahead > 20 ? ahead + 2 * Math.abs(x - spots[at].x) : Infinity;
      });
      const least = Math.min(...costs);
      return least < Infinity ? costs.indexOf(least) : at;
    };
    const moves = {
      ArrowLeft: () => step(-1), ArrowRight: () => step(1), ArrowUp: () => nearest(-1), ArrowDown: () => nearest(1),
      Home: () => 0, End: () => spots.length - 1,
    };
    const next = moves[event.key]?.();
    if (!spots[next]) return;
    event.preventDefault();
    pick(next);
    const [{ x, y }, { clientWidth, clientHeight }] = [network.canvasToDOM(spots[next]), byId("board")];
    if (x < 0 || y < 0 || x > clientWidth || y > clientHeight) network.moveTo({ position: spots[next] });
  };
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
