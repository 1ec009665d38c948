// Lays out the forms of design/studio/forms/. A part's element stays while its value or its name changes, so that a
// click or some typing that is under way outlasts the news. Its order is made when its turn comes, from the part that
// it then shows: a click just after a card was renamed must not bring the old name back.

function showForm(container, form) {
  const shapeOf = (part) => JSON.stringify({ ...part, value: null, children: null });
  const before = [...container.children].filter((child) => child.shows);
  const old = new Set(before);
  const take = (child) => old.delete(child) && child;
  const shapes = before.map((child) => shapeOf(child.shows));
  const same = form.map(shapeOf).map((shape) => take(before.find((child, at) => shapes[at] === shape && old.has(child))));
  const wanted = form.map((part, at) => {
    const isRenamed = before.length === form.length && before[at].shows.kind === part.kind;
    const shown = same[at] || (isRenamed && take(before[at])) || (BUILDERS[part.kind] ?? buildGroup)(part);
    shown.show(shown.shows = part);
    return shown;
  });
  const lost = before.findIndex((child) => old.has(child) && child.contains(document.activeElement));
  for (const child of old) child.remove();
  const first = [...container.children].filter((child) => !child.shows).length;
  wanted.forEach((child, at) => {
    if (container.children[first + at] !== child) container.insertBefore(child, container.children[first + at] ?? null);
  });
  if (lost >= 0) focusNear(wanted[lost] ?? container);
}

function focusNear(shown) {
  const controls = "input, select, textarea, button:not([tabindex])";
  const control = shown.matches(controls) ? shown : shown.querySelector(controls);
  if (control) control.focus({ preventScroll: true });
  else focusNear(shown.parentElement);
}

function buildGroup({ kind, label }) {
  const title = label ? [element("h3")] : [];
  const group = made("div", { className: kind, role: { table: "table", line: "row" }[kind] ?? null }, ...title);
  group.show = ({ label, keys, children }) => {
    for (const each of title) each.textContent = label;
    if (keys.length) group.dataset.keys = JSON.stringify(keys);
    if (kind === "table") group.style.setProperty("--columns", children[0].children.length);
    showForm(group, children);
  };
  return group;
}

const edit = (texts) => send("bench/edit", { texts });
const put = (field, text, isText = ["text", "lines"].includes(field.shows.kind)) =>
  send("bench/put", () => ({ edit: field.shows.edit, after: field.shows.after ?? "", text, is_text: isText }));

// `order` sends what the control holds. The control is left alone while it is ahead of the studio, and then shows
// what came of it. `prepare` does whatever else a part needs.
function buildField(kind, control, { order = put, prepare = () => {} } = {}) {
  const title = element("span");
  const field = made("label", { className: `field ${kind}` }, title, control);
  let waiting = 0;
  field.show = (part) => {
    const isAhead = waiting || control.value !== (control.dataset.value ?? control.value);
    title.textContent = control.ariaLabel = part.label;
    prepare(part);
    control.dataset.value = part.value;
    if (!isAhead && control.value !== part.value) control.value = part.value;
  };
  control.onchange = async () => {
    const { value } = control;
    const isAsUsual = !waiting++ && !value.trim() && field.shows.value === field.shows.usual; // there may be no key to remove
    if (!isAsUsual) await order(field, value);
    await caughtUp();
    if (!--waiting && control.value === value) control.value = field.shows.value;
  };
  return field;
}

function buildInput({ kind }) {
  const [input, hints] = [made("input", { spellcheck: false, autocomplete: "off" }), made("span", { className: "hints" })];
  const field = buildField(kind, input, {
    prepare({ label, isNew = false, hints: texts = [] }) {
      input.placeholder = isNew ? `+ ${label}` : "";
      field.classList.toggle("new", isNew);
      if (hints.textContent === texts.join("")) return;
      hints.replaceChildren(...texts.map((hint) => made("button", { type: "button", onclick: () => put(field, hint) }, hint)));
    },
  });
  field.append(hints);
  return field;
}

function buildNumber() {
  const input = made("input", { inputMode: "numeric", autocomplete: "off" });
  const step = (by, sign) => {
    const button = made("button", { type: "button", tabIndex: -1 }, sign);
    button.dataset.repeats = "";
    button.onclick = () => {
      input.value = (Number(input.value || input.placeholder) || 0) + by;
      input.onchange();
    };
    return button;
  };
  const [less, more] = [step(-1, "\u2212"), step(1, "+")];
  input.onkeydown = (event) => ({ ArrowUp: more, ArrowDown: less })[event.key]?.click();
  const field = buildField("number", input, {
    prepare: ({ label, automatic = "" }) => ([less.ariaLabel, more.ariaLabel, input.placeholder] = [`Less: ${label}`, `More: ${label}`, automatic]),
  });
  field.append(made("span", { className: "stepper" }, less, input, more));
  field.htmlFor = input.id = `number-${buildNumber.count = (buildNumber.count ?? 0) + 1}`; // or the label would press a button
  return field;
}

const colorOf = (value) => (value === "none" ? "" : value.replaceAll('"', ""));

function buildChoice({ kind }) {
  const select = element("select");
  return buildField(kind, select, {
    prepare({ choices, value }) {
      offer(select, choices.map(([label, each]) => [each, label]), select.value);
      if (kind !== "tint") return;
      for (const option of select.options) option.style.background = colorOf(option.value) || "#fff";
      select.style.background = colorOf(value);
    },
  });
}

function buildSwatch() {
  const swatch = made("button", { onclick: () => swatch.ariaCurrent === "true" || put(swatch.parentElement, swatch.value) });
  swatch.show = ({ label, color, value }) => {
    Object.assign(swatch, { ariaLabel: label, title: label, value: color, ariaCurrent: color === value });
    swatch.style.backgroundColor = colorOf(color);
  };
  return swatch;
}

function buildColor({ label }) {
  const other = made("input", { type: "color", ariaLabel: "Another colour", title: "Another colour", onchange: () => put(field, other.value) });
  const field = made("div", { className: "swatches", role: "group", ariaLabel: label }, other);
  field.show = ({ choices, value }) => showForm(field, choices.map(([label, color]) => ({ kind: "swatch", label, color, value })));
  return field;
}

// The board's places are listed only when they are wanted, as a deck may have many such fields.
function buildPlace() {
  const select = element("select");
  const list = (names, value) => offer(select, [...new Set([...names, value])].map((name) => [name, name]), value);
  select.onfocus = select.onpointerenter = () => list(sides.variant.board.places, select.value);
  return buildField("choice", select, {
    order: (field, name) => put(field, name, !/^\d+$/.test(name)),
    prepare: ({ value }) => [...select.options].some((each) => each.value === value) || list([], value),
  });
}

function buildMenu() {
  const select = made("select", { className: "menu" });
  select.show = ({ label, sign, options }) => {
    select.ariaLabel = label;
    offer(select, [["", sign], ...options.map(([text]) => [text, text])]);
  };
  select.onchange = () => {
    const [{ value }, was] = [select, new Map(select.shows.options)];
    send("bench/edit", () => ({ texts: new Map(select.shows.options).get(value) ?? was.get(value) }));
    select.value = "";
  };
  return select;
}

// What it adds is ready to be named.
function buildButton() {
  const button = element("button");
  const names = () => [...byId("drawer").querySelectorAll(".name input")];
  button.show = ({ label, sign }) => {
    Object.assign(button, { ariaLabel: label, title: label, className: sign.length === 1 ? "sign" : "" });
    if (button.textContent !== (sign || label)) button.textContent = sign || label;
  };
  button.onclick = async () => {
    const old = new Set(names());
    await send(...(button.shows.keys ? ["bench/remove", () => ({ keys: button.shows.keys })] : ["bench/edit", () => ({ texts: button.shows.edits })]));
    await caughtUp();
    if (document.activeElement === button) names().find((input) => !old.has(input))?.select();
  };
  return button;
}

function buildWords(className, role = null) {
  const words = made("span", { className, role, show: ({ label }) => (words.textContent = label) });
  return words;
}

const rename = (field, name) => send("bench/rename", () => ({ keys: field.shows.keys, name }));

const BUILDERS = {
  text: buildInput,
  value: buildInput,
  number: buildNumber,
  choice: buildChoice,
  tint: buildChoice,
  color: buildColor,
  swatch: buildSwatch,
  place: buildPlace,
  menu: buildMenu,
  lines: () => buildField("lines", made("textarea", { rows: 3, spellcheck: false })),
  name: () => buildField("name", made("input", { spellcheck: false }), { order: rename }),
  button: buildButton,
  note: () => buildWords("quiet"),
  words: () => buildWords("words"),
  title: () => buildWords("title", "columnheader"),
};

// A list that has not changed is left alone, since it may be open.
function offer(select, options, chosen) {
  const shape = JSON.stringify(options);
  if (select.dataset.shape !== shape) select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  select.dataset.shape = shape;
  if (options.some(([value]) => value === chosen) && select.value !== chosen) select.value = chosen;
}
