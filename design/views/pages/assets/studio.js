// The studio's page. It sends gestures to the server, and shows the parts that come back as news.

const token = new URLSearchParams(location.search).get("token");
const parts = {};
let seen = 0; // the version that is shown
let promised = 0; // and the one that the last order led to
let queue = Promise.resolve();
let waiting = 0;
let listening = false;

async function ask(route, options) {
  const response = await fetch(`${route}${route.includes("?") ? "&" : "?"}token=${encodeURIComponent(token)}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Orders go one at a time, so that they arrive as they were given. It resolves to the answer, or to null if refused.
function send(action, order = {}) {
  const shown = seen;
  if (byId("message").className === "error" || !action.includes("pick")) tell("");
  waiting++;
  showBusy();
  return queue = queue.then(async () => {
    const body = JSON.stringify({ ...order, seen: shown });
    const answer = await ask(action, { method: "POST", body }).catch((error) => ({ error: lost(error) }));
    const replace = made("button", { id: "replace", onclick: () => send(action, { ...order, replace: true }) }, "Replace");
    if (answer.error) tell(answer.error, { isError: true, buttons: answer.taken ? [replace] : [] });
    else if (!listening) listen();
    promised = answer.version ?? promised;
    waiting--;
    showBusy();
    return answer.error ? null : answer;
  });
}

function showBusy() {
  document.body.ariaBusy = waiting > 0 || seen < promised;
}

function lost(error) {
  return error instanceof TypeError ? "The studio has stopped. Start it again, and open the new address." : error.message;
}

// After a failure it waits for the next order to get through.
async function listen() {
  for (listening = true; listening;) {
    const news = await ask(`news?seen=${seen}`).catch((error) => ({ error: lost(error) }));
    listening = !news.error;
    listening ? take(news) : tell(news.error, { isError: true });
  }
}

function take(news) {
  const fresh = new Set(Object.keys(news.parts));
  Object.assign(parts, news.parts);
  seen = news.version;
  showBusy();
  if (!fresh.size) return;
  const panels = { file: showFile, draft: showDraft, controls: showControls, figures: showFigures, status: showStatus, heat: offerHeat };
  for (const name of fresh) panels[name]?.(parts[name]);
  for (const side of Object.values(sides)) if (fresh.has(side.name)) side.draw(parts[side.name]);
  if (fresh.has("variant")) {
    press = null;
    if (cursor >= parts.variant.places.length) cursor = null;
    showTip(sides.variant, null);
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
  const heat = parts.heat?.[byId("colouring").value];
  const isStale = ["waiting", "failed"].includes(parts.status.state);
  return { base: heat?.base ?? null, variant: isStale ? null : (parts.destinations ?? heat)?.variant ?? null, heat };
}

function paint() {
  const { base, variant, heat } = colours();
  sides.base.paint(base);
  sides.variant.paint(variant, parts.picked?.serial);
  byId("colouring").hidden = !parts.heat;
  byId("edge-key").hidden = Boolean(parts.destinations);
  byId("destination-key").hidden = !parts.destinations;
  showScale("heat-scale", heat);
  showScale("destination-scale", parts.destinations);
  if (pointed) showTip(...pointed);
  if (!press?.moved) markHandles();
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input") && event.target.value !== (event.target.dataset.value ?? "")) return; // it has typing to undo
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
