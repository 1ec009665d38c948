// Lays out the forms of design/studio/forms/. A part's element stays while only its value changes, so that a click
// or some typing that is under way outlasts the news.

function showForm(container, form) {
  const old = [...container.children].filter((child) => child.shape);
  const wanted = form.map((part) => {
    const shape = JSON.stringify({ ...part, value: null, children: null });
    const at = old.findIndex((child) => child.shape === shape);
    const shown = Object.assign(at < 0 ? (BUILDERS[part.kind] ?? buildGroup)(part) : old.splice(at, 1)[0], { shape });
    if (part.kind === "table") shown.style.setProperty("--columns", part.children[0].children.length);
    if (part.children) showForm(shown, part.children);
    else shown.showValue?.(part.value);
    return shown;
  });
  const hadFocus = old.some((child) => child.contains(document.activeElement));
  for (const child of old) child.remove();
  const first = container.children.length - [...container.children].filter((child) => child.shape).length;
  wanted.forEach((child, at) => {
    if (container.children[first + at] !== child) container.insertBefore(child, container.children[first + at] ?? null);
  });
  if (hadFocus) container.querySelector("input, select, button")?.focus({ preventScroll: true });
}

function buildGroup({ kind, label, keys }) {
  const group = made("div", { className: kind }, ...(label ? [element("h3", label)] : []));
  if (kind === "table" || kind === "line") group.role = kind === "table" ? "table" : "row";
  if (keys.length) group.dataset.keys = JSON.stringify(keys);
  return group;
}

// `order` sends what the control holds. If that is refused, the control goes back to what it was.
function buildField({ kind, label, isNew, usual }, control, order, ...beside) {
  const field = made("label", { className: `field ${kind}` }, element("span", label), control, ...beside);
  control.ariaLabel = label;
  field.showValue = (value) => {
    if (control.dataset.value !== value) control.value = control.dataset.value = value;
  };
  control.onchange = async () => {
    const isAsUsual = !control.value.trim() && control.dataset.value === usual; // there may be no key to remove
    if (isAsUsual || !(await order(control.value)) || isNew) control.value = control.dataset.value;
  };
  return field;
}

const put = ({ edit, after = "", kind }) => (text) => send("bench/put", { edit, after, text, is_text: kind === "text" || kind === "lines" });
const edit = (texts) => send("bench/edit", { texts });

function buildInput(part) {
  const input = made("input", { spellcheck: false, autocomplete: "off", placeholder: part.isNew ? `+ ${part.label}` : "" });
  const hints = (part.hints ?? []).map((hint) => made("button", { type: "button", onclick: () => put(part)(hint) }, hint));
  const field = buildField(part, input, put(part), ...(hints.length ? [made("span", { className: "hints" }, ...hints)] : []));
  field.classList.toggle("new", Boolean(part.isNew));
  return field;
}

function buildNumber(part) {
  const input = made("input", { inputMode: "numeric", autocomplete: "off" });
  const step = (by, sign, word) => {
    const button = made("button", { type: "button", ariaLabel: `${word}: ${part.label}`, tabIndex: -1 }, sign);
    button.dataset.repeats = "";
    button.onclick = () => {
      input.value = (Number(input.value) || 0) + by;
      input.onchange();
    };
    return button;
  };
  const [less, more] = [step(-1, "\u2212", "Less"), step(1, "+", "More")];
  input.onkeydown = (event) => ({ ArrowUp: more, ArrowDown: less })[event.key]?.click();
  const field = buildField(part, input, put(part));
  input.replaceWith(made("span", { className: "stepper" }, less, more));
  less.after(input);
  field.htmlFor = input.id = `number-${buildNumber.count = (buildNumber.count ?? 0) + 1}`; // or the label would press a button
  return field;
}

const buildChoice = (part) => buildField(part, element("select", ...part.choices.map(([label, value]) => new Option(label, value))), put(part));
const colorOf = (value) => value.replaceAll('"', "");

function buildTint(part) {
  const field = buildChoice(part);
  const [select, showValue] = [field.querySelector("select"), field.showValue];
  for (const option of select.options) option.style.background = option.value === "none" ? "#fff" : colorOf(option.value);
  field.showValue = (value) => {
    showValue(value);
    select.style.background = value === "none" ? "" : colorOf(value);
  };
  return field;
}

function buildColor(part) {
  const swatches = part.choices.map(([label, value]) => {
    const swatch = made("button", { ariaLabel: label, title: label, value, onclick: () => swatch.ariaCurrent === "true" || put(part)(value) });
    swatch.style.backgroundColor = colorOf(value);
    return swatch;
  });
  const other = made("input", { type: "color", ariaLabel: "Another colour", title: "Another colour", onchange: () => put(part)(other.value) });
  const field = made("div", { className: "swatches", role: "group", ariaLabel: part.label }, ...swatches, other);
  field.showValue = (value) => swatches.forEach((swatch) => (swatch.ariaCurrent = swatch.value === value));
  return field;
}

// The board's places are listed only when they are wanted, as a deck may have many such fields.
function buildPlace(part) {
  const select = element("select");
  const field = buildField({ ...part, kind: "choice" }, select, (name) => put({ ...part, kind: /^\d+$/.test(name) ? "value" : "text" })(name));
  const list = (names, value) => {
    select.replaceChildren(...[...new Set([...names, value])].map((name) => new Option(name)));
    select.value = select.dataset.value = value;
  };
  select.onfocus = select.onpointerenter = () => list(sides.variant.board.places, select.dataset.value);
  field.showValue = (value) => select.dataset.value === value || list(select === document.activeElement ? sides.variant.board.places : [], value);
  return field;
}

function buildMenu({ label, sign, options }) {
  const select = made("select", { className: "menu", ariaLabel: label }, new Option(sign ?? label), ...options.map(([text]) => new Option(text)));
  select.onchange = () => {
    edit(options[select.selectedIndex - 1][1]);
    select.selectedIndex = 0;
  };
  return select;
}

const BUILDERS = {
  text: buildInput,
  value: buildInput,
  number: buildNumber,
  choice: buildChoice,
  tint: buildTint,
  color: buildColor,
  place: buildPlace,
  menu: buildMenu,
  lines: (part) => buildField(part, made("textarea", { rows: 3, spellcheck: false }), put(part)),
  name: (part) => buildField(part, made("input", { spellcheck: false }), (name) => send("bench/rename", { keys: part.keys, name })),
  button: ({ label, sign, edits }) =>
    made("button", { ariaLabel: label, title: label, className: sign.length === 1 ? "sign" : "", onclick: () => edit(edits) }, sign || label),
  note: ({ label }) => made("span", { className: "quiet" }, label),
  words: ({ label }) => made("span", { className: "words" }, label),
  title: ({ label }) => made("span", { className: "title", role: "columnheader" }, label),
};

// A list that has not changed is left alone, since it may be open.
function offer(select, options, chosen) {
  const shape = JSON.stringify(options);
  if (select.dataset.shape !== shape) select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  select.dataset.shape = shape;
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}
