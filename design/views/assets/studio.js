// The studio's page. It sends gestures to the server, and shows the parts that come back.

const token = new URLSearchParams(location.search).get("token");
const sides = { base: new Side("base"), variant: new Side("variant") };
const parts = {};
const stamps = {};
const SLACK = 5; // pixels that a click may slip
let seen = 0;
let queue = Promise.resolve();
let waiting = 0;
let serial; // of the picked edge
let cursor = null; // the spot that the arrow keys are on
let zoomed = null; // the view of both boards, unless they are shown whole
let press = null;

async function ask(route, options) {
  const response = await fetch(`${route}${route.includes("?") ? "&" : "?"}token=${encodeURIComponent(token)}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Orders go one at a time, so that they arrive as they were given. It resolves to the answer, or to null if refused.
function send(action, order = {}) {
  const shown = seen;
  document.body.ariaBusy = ++waiting > 0;
  return queue = queue.then(async () => {
    const body = JSON.stringify({ ...order, seen: shown });
    const answer = await ask(action, { method: "POST", body }).catch((error) => ({ error: lost(error) }));
    const replace = made("button", { onclick: () => send(action, { ...order, replace: true }) }, "Replace");
    if (answer.error) tell(answer.error, { isError: true, buttons: answer.taken ? [replace] : [] });
    else if (byId("message").className === "error" || !action.includes("pick") && action !== "save") tell("");
    if (answer.parts) take(answer);
    if (action === "save" && !answer.error) tell(parts.file.notice);
    document.body.ariaBusy = --waiting > 0;
    return answer.error ? null : answer;
  });
}

function lost(error) {
  return error instanceof TypeError ? "The studio has stopped. Start it again, and open the new address." : error.message;
}

async function listen() {
  for (;;) {
    const news = await ask(`news?seen=${seen}`).catch((error) => tell(lost(error), { isError: true }));
    if (!news?.parts) return;
    take(news);
  }
}

function take(news) {
  const fresh = new Set();
  for (const [name, [stamp, part]] of Object.entries(news.parts)) {
    if (stamp <= (stamps[name] ?? 0)) continue;
    [stamps[name], parts[name]] = [stamp, part];
    fresh.add(name);
  }
  seen = Math.max(seen, news.version);
  if (!fresh.size) return;
  const panels = { file: showFile, draft: showDraft, controls: showControls, figures: showFigures, status: showStatus, heat: offerHeat };
  for (const name of fresh) panels[name]?.(parts[name]);
  for (const side of Object.values(sides)) if (fresh.has(side.name)) side.draw(parts[side.name]);
  if (fresh.has("variant")) {
    press = null;
    if (cursor >= parts.variant.places.length) cursor = null;
    byId("tip").hidden = true;
    byId("edge-key").replaceChildren(...parts.variant.key.map((style) => keyEntry(style.name, style)));
    if (zoomed) look(zoomed);
  }
  if (fresh.has("picked")) showPicked(parts.picked, parts.variant.kind);
  if (fresh.has("destinations") && parts.destinations) offerMetrics(parts.destinations);
  paint();
}

function showStatus({ state, error }) {
  document.body.dataset.state = state;
  if (error) tell(error, { isError: true });
}

// A list that has not changed is left alone, since it may be open.
function offer(select, options, chosen) {
  const shape = JSON.stringify(options);
  if (select.dataset.shape !== shape) select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  select.dataset.shape = shape;
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

function offerHeat(heat) {
  offer(byId("colouring"), [...Object.keys(heat), "Plain board"].map((title) => [title, title]), byId("colouring").dataset.chosen);
}

function offerMetrics({ metrics, metric, error }) {
  offer(byId("metric"), metrics, metric);
  if (error) tell(error, { isError: true });
}

function colours() {
  const heat = parts.status.state === "waiting" || parts.status.state === "failed" ? null : parts.heat?.[byId("colouring").value];
  return { base: heat?.base ?? null, variant: (parts.destinations ?? heat)?.variant ?? null, scale: parts.destinations ?? heat };
}

function paint() {
  const { base, variant, scale } = colours();
  sides.base.board.paint(base, null);
  sides.variant.board.paint(variant, sides.variant.spotOf(parts.picked?.at), parts.picked?.ends && serial);
  byId("heat-label").hidden = Boolean(parts.destinations) || !parts.heat;
  byId("metric-label").hidden = !parts.destinations;
  showScale(scale, parts.destinations?.busy ? " (working\u2026)" : "");
  if (!press?.moved) markHandles();
}

function markHandles(line, target = null) {
  const side = sides.variant;
  side.mark([...(parts.picked?.ends ?? []).map((place) => side.spotOf(place)), cursor, target], line);
}

function look(view) {
  zoomed = view;
  for (const { board } of Object.values(sides)) view ? board.network.moveTo(view) : board.fit();
  markHandles();
}

function zoom(factor) {
  const side = sides.variant;
  const spot = side.board.spots[cursor ?? side.spotOf(parts.picked?.at)];
  look({ position: spot ? { x: spot.x, y: spot.y } : side.view.position, scale: side.view.scale * factor });
}

function showTip(side, at) {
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
  if (edge !== undefined) send("pick-edge", { at: serial = edge });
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
  side.glass.onpointerleave = side.glass.onblur = () => showTip(side, null);
}

sides.variant.glass.addEventListener("keydown", (event) => {
  const side = sides.variant;
  const count = parts.variant.places.length;
  const step = { ArrowRight: 1, ArrowLeft: -1, ArrowUp: 10, ArrowDown: -10 }[event.key];
  const from = parts.picked?.at ?? parts.picked?.ends?.at(-1);
  if (step) {
    const at = cursor ?? side.spotOf(from);
    cursor = at === null ? 0 : Math.max(0, Math.min(count - 1, at + step));
    zoomed ? zoom(1) : markHandles();
    showTip(side, side.place(cursor) === null ? null : cursor);
  } else if (event.key === "Enter" && side.place(cursor) !== null) {
    const name = side.place(cursor);
    from === undefined ? send("pick", { name }) : send("drag", { name: from, to: name });
  } else if (["Delete", "Backspace"].includes(event.key) && parts.picked?.actions.length) {
    send("edit", { text: parts.picked.actions[0][1] });
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input") && event.target.value) return;
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (event.key === "Escape") {
    press = null;
    send("unpick");
  } else if (key === "z" || key === "y") {
    event.preventDefault();
    send(key === "y" || event.shiftKey ? "redo" : "undo");
  }
});

byId("undo").onclick = () => send("undo");
byId("redo").onclick = () => send("redo");
byId("closer").onclick = () => zoom(1.6);
byId("further").onclick = () => zoom(1 / 1.6);
byId("whole").onclick = () => look(null);
byId("pan").onclick = ({ target }) => (target.ariaPressed = target.ariaPressed !== "true");
byId("metric").onchange = ({ target }) => send("pick", { name: parts.picked.at, text: target.value });
byId("colouring").onchange = ({ target }) => {
  target.dataset.chosen = target.value;
  paint();
};
byId("open").onchange = ({ target }) => {
  send("open", { name: byId("variant-name").value = target.value });
  target.selectedIndex = 0;
};
byId("edit-form").onsubmit = async (event) => {
  event.preventDefault();
  if (await send("edit", { text: byId("edit-text").value })) byId("edit-text").value = "";
};
byId("save-form").onsubmit = (event) => {
  event.preventDefault();
  send("save", { name: byId("variant-name").value });
};
byId("export").onclick = async () => {
  const report = await send("report");
  if (report) made("a", { href: URL.createObjectURL(new Blob([report.html], { type: "text/html" })), download: report.name }).click();
};
// A board fits itself again when its canvas is resized.
addEventListener("resize", () => setTimeout(() => sides.variant.board && look(zoomed), 100));

listen();
