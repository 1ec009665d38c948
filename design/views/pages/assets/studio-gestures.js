// What the pointer and the keys do on the boards.

const SLACK = 5; // pixels that a click may slip
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const sides = { base: new Side("base"), variant: new Side("variant") };
let cursor = null; // the spot that the arrow keys are on
let zoomed = null; // the view of both boards, unless they are shown whole
let press = null; // the pointer's button, while it is down
let pointed = null; // the side and spot that the tip is about

function markHandles(line, target = null) {
  const side = sides.variant;
  const handles = (parts.picked?.ends ?? [parts.picked?.at]).map((place) => [side.spotOf(place), ""]);
  side.mark([...handles, [target, ""], [cursor, "cursor"]], line);
}

function look(view) {
  zoomed = view && { ...view, scale: Math.min(Math.max(view.scale, 0.02), 4) };
  for (const { board } of Object.values(sides)) zoomed ? board.network.moveTo(zoomed) : board.fit();
  markHandles();
}

function zoom(factor) {
  const side = sides.variant;
  const spot = side.board.spots[cursor ?? side.spotOf(parts.picked?.at)];
  look({ position: spot ? { x: spot.x, y: spot.y } : side.view.position, scale: side.view.scale * factor });
}

// The point under the pointer stays where it is.
function zoomAt(side, { canvas }, factor) {
  const { position, scale } = side.view;
  const [x, y] = ["x", "y"].map((axis) => canvas[axis] + (position[axis] - canvas[axis]) / factor);
  look({ position: { x, y }, scale: scale * factor });
}

function showTip(side, at) {
  pointed = at === null ? null : [side, at];
  byId("tip").hidden = at === null;
  if (at === null) return;
  const shade = colours()[side.name]?.[side.place(at)];
  const [box, { x, y, radius }] = [side.glass.getBoundingClientRect(), side.onScreen(at)];
  byId("tip").textContent = shade?.tip ?? [side.place(at), shade?.text].filter(Boolean).join(": ");
  const half = byId("tip").offsetWidth / 2;
  Object.assign(byId("tip").style, { left: `${Math.max(half, Math.min(innerWidth - half, box.left + x))}px`, top: `${box.top + y - radius - 4}px` });
}

function click(side, pointer) {
  const [edge, at] = [side.board.serialAt(pointer), side.spotAt(pointer)];
  if (edge !== undefined) send("pick-edge", { at: edge });
  else if (at !== null && side.place(at) !== parts.picked?.at) send("pick", { name: side.place(at) });
  else send("unpick");
}

for (const side of Object.values(sides)) {
  const editable = side === sides.variant;
  side.glass.onpointerdown = (event) => {
    if (!side.board || event.button) return;
    const pointer = side.pointer(event);
    const draws = editable && !event.shiftKey && byId("pan").ariaPressed !== "true";
    press = { pointer, view: side.view, from: draws ? side.spotAt(pointer) : null, moved: false };
    cursor = null;
    side.glass.setPointerCapture(event.pointerId);
  };
  side.glass.onpointermove = (event) => {
    if (!side.board) return;
    const pointer = side.pointer(event);
    showTip(side, side.spotAt(pointer));
    side.glass.classList.toggle("on-edge", editable && !press && side.board.serialAt(pointer) !== undefined);
    if (!press) return;
    const [right, down] = ["x", "y"].map((axis) => pointer.DOM[axis] - press.pointer.DOM[axis]);
    if (!press.moved && Math.hypot(right, down) < SLACK) return;
    if (press.from === null) {
      const { position, scale } = press.view;
      if (zoomed) look({ position: { x: position.x - right / scale, y: position.y - down / scale }, scale });
    } else {
      const name = side.place(press.from);
      if (!press.moved && name !== parts.picked?.at && !parts.picked?.ends?.includes(name)) send("pick", { name });
      markHandles([side.onScreen(press.from), pointer.DOM], side.spotAt(pointer));
    }
    press.moved = true;
  };
  side.glass.onpointerup = (event) => {
    if (!press) return;
    const [{ from, moved }, pointer] = [press, side.pointer(event)];
    const to = side.spotAt(pointer);
    press = null;
    markHandles();
    if (!moved && editable) click(side, pointer);
    else if (!moved) tell("The base stays as it is; make your edits on the variant.");
    else if (from !== null && to !== null && to !== from) send("drag", { name: side.place(from), to: side.place(to) });
  };
  side.glass.onpointercancel = () => {
    press = null;
    markHandles();
  };
  side.glass.addEventListener("wheel", (event) => {
    if (!side.board || !(event.ctrlKey || event.metaKey)) return; // a pinch on a touchpad comes with Ctrl
    event.preventDefault();
    zoomAt(side, side.pointer(event), 1.005 ** -Math.max(-80, Math.min(80, event.deltaY)));
  }, { passive: false });
  side.glass.onpointerleave = side.glass.onblur = () => showTip(side, null);
}

sides.variant.glass.addEventListener("keydown", (event) => {
  const side = sides.variant;
  if (!side.board.spots.length) return;
  if (!side.board) return;
  const from = parts.picked?.at ?? parts.picked?.ends?.at(-1);
  if (Object.hasOwn(ARROWS, event.key)) {
    const at = cursor ?? side.spotOf(from);
    cursor = at === null ? 0 : side.beside(at, ARROWS[event.key]);
    zoomed ? zoom(1) : markHandles();
    showTip(side, cursor);
  } else if (event.key === "Enter" && side.place(cursor) !== null) {
    const name = side.place(cursor);
    if (from === undefined) send("pick", { name });
    else if (from === name) send("unpick");
    else send("drag", { name: from, to: name });
  } else if (["Delete", "Backspace"].includes(event.key) && parts.picked?.actions.length) {
    send("edit", { text: parts.picked.actions[0][1] });
  } else {
    return;
  }
  event.preventDefault();
});
