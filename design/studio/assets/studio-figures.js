// The figures round the boards. This places text that the server has written, and works nothing out.

function svg(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.append(...children);
  return shape;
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
  const key = (seats[0]?.bars.length > 1 ? seats[0].bars : []).map(({ side, color }) => keyEntry(side, { color, width: 8 }));
  byId("seats").replaceChildren(keyedTitle("Wins", key), made("div", { className: "odds" }, ...cells));
}

watch("figures", ({ findings: [first = "", ...rest], warnings, notes, methods, headlines, chart, seats, tables }) => {
  byId("findings").replaceChildren(element("strong", first), element("span", rest.join(" ")), ...warnings.map((text) => made("p", { className: "warning" }, text)));
  byId("notes").replaceChildren(...notes.map((text) => element("p", text)));
  for (const side of ["base", "variant"]) {
    Object.assign(byId(`${side}-method`), { textContent: methods[side].brief, title: methods[side].whole });
    showHeadlines(side, headlines);
  }
  byId("method").textContent = methods.variant.whole;
  showLengths(chart);
  showSeats(seats);
  byId("figure-tables").replaceChildren(...tables.map(({ header, rows }) => {
    const body = table(rows);
    body.prepend(element("thead", element("tr", ...header.map((title) => made("th", { scope: "col" }, title)))));
    return made("div", { className: "card", tabIndex: 0 }, body);
  }));
});

function showScale(id, scale) {
  const ramp = element("i");
  if (scale?.ramp) ramp.style.background = `linear-gradient(to right, ${scale.ramp})`;
  const ends = scale?.ramp ? [scale.low, ramp, scale.high] : scale && !scale.busy ? ["no clear change"] : [];
  byId(id).replaceChildren(...ends, ...(scale?.busy ? [made("span", { className: "busy" }, "working\u2026")] : []));
}

watch("status", ({ state, error, doing }) => {
  document.body.dataset.state = state;
  byId("variant").firstElementChild.dataset.doing = doing || { waiting: "Working", sharpening: "Sharpening" }[state] || "";
  Object.assign(byId("failure"), { hidden: !error, textContent: error ?? "" });
});

byId("show-tables").onclick = () => byId("tables").showModal();
byId("export").onclick = async () => {
  const report = await send("bench/report");
  if (report) download(report.name, report.html, "text/html");
};
