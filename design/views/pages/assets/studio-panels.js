// The panels round the boards. They place text that the server has written, and work nothing out.

function made(tag, properties, ...children) {
  return Object.assign(element(tag, ...children), properties);
}

function keyEntry(name, { color, dashes, width = 3 }) {
  const line = made("i", { className: "line" });
  line.style.borderTop = `${Math.round(width)}px ${dashes ? "dashed" : "solid"} ${color}`;
  return element("span", line, name);
}

function keyedTitle(title, key) {
  return made("h2", { className: "with-extras" }, title, made("span", { className: "legend" }, ...key));
}

function showHeadlines(side, headlines) {
  byId(`${side}-headlines`).replaceChildren(...headlines.map((each) => {
    const [value, ...interval] = each[side].split(" ");
    const figure = element("dd", value, element("small", interval.map((word) => ` ${word}`).join("")));
    figure.dataset.metric = each.metric;
    const change = side === "variant" && each.change ? [made("dd", { className: `change ${each.way}` }, each.change)] : [];
    return element("div", made("dt", { title: each.label }, each.label), figure, ...change);
  }));
}

function showLengths(chart) {
  byId("lengths").hidden = !chart;
  if (!chart) return;
  const curves = chart.lines.map(({ points, color, dashed }) => svg("polyline", { points, stroke: color, "stroke-dasharray": dashed ? "5 3" : "none" }));
  const plot = svg("svg", { class: "curves", role: "img", "aria-label": "The chance that a game ends in each round" },
    ...chart.y.flatMap(([at, text]) => [
      svg("line", { x1: 0, x2: "100%", y1: `${at}%`, y2: `${at}%` }),
      svg("text", { x: -6, y: `${at}%`, dy: 4, "text-anchor": "end" }, text),
    ]),
    ...chart.x.map(([at, text]) => svg("text", { x: `${at}%`, y: "100%", dy: 15, "text-anchor": "middle" }, text)),
    svg("text", { x: "50%", y: "100%", dy: 30, "text-anchor": "middle" }, chart.unit),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", overflow: "visible" }, ...curves));
  const key = chart.has_legend ? chart.lines.map(({ name, color, dashed }) => keyEntry(name, { color, dashes: dashed })) : [];
  byId("lengths").replaceChildren(keyedTitle("Length", key), plot);
}

function showSeats(seats) {
  byId("seats").hidden = !seats.length;
  const cells = seats.flatMap(({ name, bars }) => bars.flatMap(({ width, text, color }, at) => {
    const bar = element("i");
    Object.assign(bar.style, { width: `${width}%`, background: color });
    return [element("span", at ? "" : name), bar, element("span", text)];
  }));
  const key = (seats[0]?.bars ?? []).map(({ side, color }) => keyEntry(side, { color, width: 8 }));
  byId("seats").replaceChildren(keyedTitle("Wins", key), made("div", { className: "odds" }, ...cells));
}

function showFigures({ findings: [first = "", ...rest], warnings, methods, headlines, chart, seats, tables }) {
  byId("findings").replaceChildren(element("strong", first), rest.join(" "), ...warnings.map((text) => made("p", { className: "warning" }, text)));
  for (const side of ["base", "variant"]) {
    Object.assign(byId(`${side}-method`), { textContent: methods[side].brief, title: methods[side].whole });
    showHeadlines(side, headlines);
  }
  byId("method").textContent = `The variant: ${methods.variant.whole}.`;
  showLengths(chart);
  showSeats(seats);
  byId("figure-tables").replaceChildren(...tables.map(({ header, rows }) => {
    const body = table(rows);
    body.prepend(element("thead", element("tr", ...header.map((title) => made("th", { scope: "col" }, title)))));
    return made("div", { className: "card", tabIndex: 0 }, body);
  }));
}

function showDraft({ edits, undo, redo }) {
  byId("edits").replaceChildren(...edits.map(({ text, unfit }, at) => made("li", { className: unfit ? "unfit" : "" },
    element("code", text),
    made("button", { ariaLabel: `Take back ${text}`, title: "Take this edit back", onclick: () => send("drop", { at }) }, "\u00d7"),
    ...(unfit ? [element("small", `Left out: ${unfit}`)] : []))));
  byId("edits").scrollTop = byId("edits").scrollHeight;
  byId("undo").disabled = !undo;
  byId("redo").disabled = !redo;
}

// The fields stay while their keys do, so that the focus and half-typed text in one outlast a change to another.
function showControls(controls) {
  const shape = JSON.stringify(controls.map(({ key, choices, hints }) => [key, choices, hints]));
  if (byId("rules").dataset.shape !== shape) {
    byId("rules").dataset.shape = shape;
    byId("rules").replaceChildren(...controls.flatMap(({ key, label, choices, hints }) => {
      const field = choices ? element("select", ...choices.map((choice) => new Option(choice))) : made("input", { spellcheck: false });
      Object.assign(field, { id: `rule-${key}`, name: key, onchange: async () => {
        if (!field.value.trim() || !(await send("set", { name: key, text: field.value }))) field.value = field.dataset.value;
      } });
      if (key === "players") Object.assign(field, { type: "number", min: 1 });
      if (hints) field.setAttribute("list", `hints-${key}`);
      const list = hints ? [made("datalist", { id: `hints-${key}` }, ...hints.map((hint) => new Option(hint)))] : [];
      return [made("label", { htmlFor: field.id }, label), field, ...list];
    }));
  }
  byId("rules").querySelectorAll("input, select").forEach((field, at) => {
    if (field.dataset.value !== controls[at].value) field.value = field.dataset.value = controls[at].value;
  });
}

function showFile({ title, name, variants, edits, notice, fault }) {
  document.title = `${title} \u2013 Ludograph studio`;
  byId("title").textContent = title;
  byId("subtitle").textContent = `${edits.length ? `With ${edits.join("; ")}. ` : ""}Variants are saved in ${name}.`;
  byId("open").replaceChildren(new Option("Start again from\u2026"), new Option("the base", ""), ...variants.map((each) => new Option(each, each)));
  byId("fault").hidden = !fault;
  byId("fault").textContent = `The file has changed and cannot be read, so this is the game as it was. ${fault}`;
  // A refusal to save must not be hidden by the news that caused it, but an offer to replace is now out of date.
  if (notice && !byId("message").matches(".error:not(:has(#replace))")) tell(notice);
}

function showPicked(picked, kind) {
  const [place, edge] = kind === "map" ? ["site", "bridge"] : ["square", "slide"];
  const hint = (text) => made("span", { className: "quiet" }, text);
  byId("picked").className = picked ? "active" : "";
  if (!picked) {
    const help = `Drag on the variant to draw a ${edge}. Click a ${edge} to change it, or a ${place} to see where one might lead.`;
    return byId("picked").replaceChildren(hint(help));
  }
  const edges = made("select", { ariaLabel: "Pick one of its edges", onchange: () => act("pick-edge", { at: Number(edges.value) }) },
    new Option("Its edges\u2026"), ...(picked.edges ?? []).map(([label, serial]) => new Option(label, serial)));
  byId("picked").replaceChildren(
    element("strong", picked.title),
    ...picked.actions.map(([label, text]) => made("button", { title: text, onclick: () => act("edit", { text }) }, label)),
    ...(picked.edges?.length ? [edges] : []),
    hint(picked.ends ? `Drag ${picked.ends.length > 1 ? "a" : "the"} ringed end to redirect it.` : "Or drag from it."),
    made("button", { className: "close", ariaLabel: "Unpick", onclick: () => act("unpick") }, "\u00d7"));
}

// For the controls of a pick, which vanish with it: the keyboard goes back to the board.
function act(action, order) {
  byId("variant-board").focus({ preventScroll: true });
  send(action, order);
}

function showScale(id, scale) {
  const ramp = element("i");
  if (scale?.ramp) ramp.style.background = `linear-gradient(to right, ${scale.ramp})`;
  const parts = scale?.ramp ? [scale.low, ramp, scale.high] : scale && !scale.busy ? ["no clear change"] : [];
  byId(id).replaceChildren(...parts, ...(scale?.busy ? [made("span", { className: "busy" }, "working\u2026")] : []));
}

function tell(text, { isError = false, buttons = [] } = {}) {
  const close = made("button", { ariaLabel: "Close", onclick: () => tell("") }, "\u00d7");
  byId("message").replaceChildren(text, ...buttons, close);
  Object.assign(byId("message"), { hidden: !text, className: isError ? "error" : "" });
}
