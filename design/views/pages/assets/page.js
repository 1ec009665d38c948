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

function zoomByKey({ key }) {
  byId({ "+": "zoom-in", "=": "zoom-in", "-": "zoom-out" }[key])?.click();
}

function number(value, isShare, signed = false) {
  if (value === undefined) return "none";
  const size = Math.abs(isShare ? 100 * value : value);
  const digits = size === 0 ? "0" : size < 0.01 ? size.toPrecision(1) : size.toFixed(size < 10 ? 2 : size < 100 ? 1 : 0);
  return (value < 0 ? "\u2212" : signed && value ? "+" : "") + digits + (isShare ? (signed ? " pt" : "%") : "");
}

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
