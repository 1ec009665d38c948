// The panels round the boards. They place text that the server has written, and work nothing out.

function made(tag, properties, ...children) {
  return Object.assign(element(tag, ...children), properties);
}

function keyEntry(name, { color, dashes, width = 3 }) {
  const line = made("i", { className: "line" });
  line.style.borderTop = `${Math.round(width)}px ${dashes ? "dashed" : "solid"} ${color}`;
  return element("span", line, name);
}

function showHeadlines(side, headlines) {
  byId(`${side}-headlines`).replaceChildren(...headlines.map((each) => {
    const figure = made("dd", { className: each[side].length > 9 ? "lengthy" : "" }, each[side]);
    figure.dataset.metric = each.metric;
    const change = side === "variant" && each.change ? [made("dd", { className: `change ${each.way}` }, each.change)] : [];
    return element("div", element("dt", each.label), figure, ...change);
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
    svg("text", { x: "50%", y: "100%", dy: 30, "text-anchor": "middle" }, `length in ${chart.unit}`),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", overflow: "visible" }, ...curves));
  const key = chart.has_legend ? chart.lines.map(({ name, color, dashed }) => keyEntry(name, { color, dashes: dashed })) : [];
  byId("lengths").replaceChildren(element("h2", "How long a game lasts"), plot, made("div", { className: "legend key" }, ...key));
}

function showSeats(seats) {
  byId("seats").hidden = !seats.length;
  const cells = seats.flatMap(({ name, bars }) => bars.flatMap(({ width, text, color }, at) => {
    const bar = element("i");
    Object.assign(bar.style, { width: `${width}%`, background: color });
    return [element("span", at ? "" : name), bar, element("span", text)];
  }));
  const key = seats[0]?.bars.length > 1 ? seats[0].bars.map(({ color }, at) => keyEntry(at ? "Variant" : "Base", { color, width: 8 })) : [];
  byId("seats").replaceChildren(element("h2", "Who wins"), made("div", { className: "odds" }, ...cells), made("div", { className: "legend key" }, ...key));
}

function showFigures({ findings: [first = "", ...rest], warnings, methods, headlines, chart, seats, tables }) {
  byId("findings").replaceChildren(element("strong", first), rest.join(" "), ...warnings.map((text) => made("p", { className: "warning" }, text)));
  for (const side of ["base", "variant"]) {
    byId(`${side}-method`).textContent = methods[side];
    showHeadlines(side, headlines);
  }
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
  const shape = JSON.stringify(controls.map(({ key, choices }) => [key, choices]));
  if (byId("rules").dataset.shape !== shape) {
    byId("rules").dataset.shape = shape;
    byId("rules").replaceChildren(...controls.map(({ key, label, choices, hints }) => {
      const field = choices ? element("select", ...choices.map((choice) => new Option(choice))) : made("input", { spellcheck: false });
      Object.assign(field, { name: key, onchange: async () => {
        if (!(await send("set", { name: key, text: field.value }))) field.value = field.dataset.value;
      } });
      if (key === "players") Object.assign(field, { type: "number", min: 1 });
      if (hints) field.setAttribute("list", `hints-${key}`);
      const list = hints ? [made("datalist", { id: `hints-${key}` }, ...hints.map((hint) => new Option(hint)))] : [];
      return element("label", element("span", label), field, ...list);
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
  if (notice) tell(notice);
}

function showPicked(picked, kind) {
  const [place, edge] = kind === "map" ? ["site", "bridge"] : ["square", "slide"];
  const hint = (text) => made("span", { className: "quiet" }, text);
  byId("picked").className = picked ? "active" : "";
  if (!picked) {
    const help = `On the variant, drag between ${place}s to draw a ${edge}. Click a ${edge} to change it, or a ${place} to see what each ${edge} from it would do.`;
    return byId("picked").replaceChildren(hint(help));
  }
  byId("picked").replaceChildren(
    element("strong", picked.title),
    ...picked.actions.map(([label, text]) => made("button", { title: text, onclick: () => send("edit", { text }) }, label)),
    hint(picked.ends ? `Drag ${picked.ends.length > 1 ? "an" : "its"} end to redirect it.` : `Drag from it to a destination.`),
    made("button", { className: "view", onclick: () => send("unpick") }, "Done"));
}

function showScale(scale, note = "") {
  const ramp = element("i");
  if (scale) ramp.style.background = `linear-gradient(to right, ${scale.ramp})`;
  byId("colour-scale").replaceChildren(...(scale ? [scale.low, ramp, scale.high, note] : []));
}

function tell(text, { isError = false, buttons = [] } = {}) {
  const close = made("button", { ariaLabel: "Close", onclick: () => tell("") }, "\u00d7");
  byId("message").replaceChildren(text, ...buttons, close);
  Object.assign(byId("message"), { hidden: !text, className: isError ? "error" : "" });
}
