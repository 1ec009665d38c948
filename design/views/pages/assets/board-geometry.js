"use strict";

// Measures on a board. A line is a flat list: x, y, x, y, ... A box is [left, top, right, bottom].
const clamped = (value, low, high) => Math.min(Math.max(value, low), high);

// The thing with the smallest measure, and that measure.
function smallestBy(things, measureOf) {
  let best = [null, Infinity];
  for (const thing of things) {
    const measure = measureOf(thing);
    if (measure < best[1]) best = [thing, measure];
  }
  return best;
}

function segmentsOf(line) {
  const segments = [];
  for (let at = 0; at + 2 < line.length; at += 2) {
    const [x, y] = [line[at], line[at + 1]];
    const [dx, dy] = [line[at + 2] - x, line[at + 3] - y];
    segments.push({ x, y, dx, dy, length: Math.hypot(dx, dy) });
  }
  return segments;
}

function distanceToLine(point, line) {
  const distanceTo = ({ x, y, dx, dy, length }) => {
    const share = clamped(((point.x - x) * dx + (point.y - y) * dy) / (length ** 2 || 1), 0, 1);
    return Math.hypot(x + share * dx - point.x, y + share * dy - point.y);
  };
  return smallestBy(segmentsOf(line), distanceTo)[1];
}

// From its middle, in its own size: its rim is at about a half.
function distanceToPlace(point, { x, y, size, outline }) {
  const [dx, dy] = [Math.abs(point.x - x), Math.abs(point.y - y)];
  return (outline === "disc" ? Math.hypot(dx, dy) : Math.max(dx, dy)) / size;
}

// The point at this share of the length of a line.
function pointAlong(line, share) {
  const segments = segmentsOf(line);
  let left = share * segments.reduce((sum, { length }) => sum + length, 0);
  while (segments.length > 1 && left > segments[0].length) left -= segments.shift().length;
  const { x, y, dx, dy, length } = segments[0];
  return [x + dx * left / (length || 1), y + dy * left / (length || 1)];
}

// From the units of the file's `pos` to those of the scene.
// A track's rows may have been moved apart for side routes, and its layers lie in panes.
function fileToScene({ scale, look, panes = [] }, { x, y, layer }) {
  const { shift = [0, 0], lanes = [] } = panes.find((pane) => pane.layer === layer) ?? panes[0] ?? {};
  const row = y * scale / look.tile;
  const raised = lanes.reduce((sum, [above, extra]) => sum + extra * clamped(above + 1 - row, 0, 1), 0);
  return { x: x * scale + shift[0], y: (row - raised) * look.tile + shift[1] };
}

function sceneToFile({ scale, look, panes = [] }, { x, y }) {
  const outside = ({ box: [left, top, right, bottom] }) => Math.max(left - x, x - right, top - y, y - bottom);
  const [nearest] = smallestBy(panes, outside);
  const { shift = [0, 0], lanes = [], layer } = nearest ?? {};
  let row = (y - shift[1]) / look.tile;
  for (const [above, extra] of lanes.toReversed()) row += extra * clamped((above + 1 - row) / (1 + extra), 0, 1);
  return { x: (x - shift[0]) / scale, y: row * look.tile / scale, layer: panes.length > 1 ? layer : null };
}
