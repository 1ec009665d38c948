"use strict";

// The table beside the board, with its cards, dice and counters, and the lines of the story.
// Options, all of which may be left out: `names[seat]`; `offered(zone, card)`, which lights a card; `onCard(zone, card)`,
// which makes cards buttons; and for the story `cards`, those of the contents.
const spread = new Set(); // the zones that the reader has spread out, which stay so from move to move
const PIPS = ["4", "26", "246", "0268", "02468", "023568"]; // for each face, which of the nine spots

const classed = (className, made) => Object.assign(made, { className });
const seatName = (seat, names) => names?.[seat] ?? `Seat ${seat}`;
const inWords = (name) => name.replace(/(?<=[^_])_(?=[^_])/g, " "); // as `spoken` in scene/naming.py
// scene/naming.py writes a seat with a space that does not break, which tells it from a card called "seat 2".
const withNames = (text, names) => text.replace(/seat\u00a0(\d+)/g, (plain, seat) => names?.[seat] ?? plain);

function chip([text, color]) {
  if (!color) return element("span", text);
  const dot = classed("dot", element("i"));
  dot.style.background = color;
  return element("span", dot, text);
}

const seatChip = (seat, text = seatName(seat)) => chip([text, seatColor(seat)]);

function dieFace(face) {
  const spots = typeof face === "number" && PIPS[face - 1];
  const pips = spots && Array.from({ length: 9 }, (_, at) => classed(spots.includes(at) ? "pip" : "", element("i")));
  const die = classed(pips ? "die pips" : "die", element("span", ...(pips || [String(face).replace("-", "\u2212")])));
  return Object.assign(die, { role: "img", ariaLabel: `A die showing ${face}` });
}

// Each deck's back has a hue of its own.
const hueOf = (deck) => [...deck].reduce((hue, letter) => (31 * hue + letter.codePointAt(0)) % 360, 7);

function playingCard({ deck, name, color, text, marks, facts }, count = 1, { isOffered = false, onClick } = {}) {
  const part = (className, ...children) => classed(className, element("span", ...children));
  const mark = ([key, value]) => (value === "true" ? part("", key) : part("", part("card-key", `${key} `), element("strong", value)));
  const words = name === null ? [] : [
    part("card-name", inWords(name)),
    ...(text ? [part("card-text", text)] : []),
    ...(marks.length ? [part("card-marks", ...marks.map(mark))] : []),
  ];
  const card = classed("playing-card", element(onClick ? "button" : "span", ...words, ...(count > 1 ? [part("copies", String(count))] : [])));
  card.classList.toggle("back", name === null);
  card.classList.toggle("offered", isOffered);
  card.classList.toggle("wordy", (name ?? "").length > 12 || (text ?? "").length > 14);
  if (color) Object.assign(card.style, { backgroundColor: color, color: inkOn(color) });
  if (name === null) card.style.setProperty("--hue", hueOf(deck));
  const title = name === null ? `Face down, from ${deck}` : `${name} (${deck})`;
  card.title = [title, text, ...facts.map((fact) => fact.join(": "))].filter(Boolean).join("\n");
  card.ariaLabel = [count > 1 ? `${count} of ${title}` : title, text, ...marks.map((each) => each.join(" ")), isOffered && "can be played"].filter(Boolean).join(", ");
  return Object.assign(card, onClick ? { type: "button", onclick: onClick } : { role: "img" });
}

function zoneView(id, zone, kinds, options = {}) {
  const { name, cards, seenBy, folded } = zone;
  const { names, offered = () => false, onCard } = options;
  const number = Number(id);
  const held = Object.entries(cards).map(([kind, count]) => [Number(kind), count]);
  const total = held.reduce((sum, [, count]) => sum + count, 0);
  const isReadable = held.some(([kind]) => kinds[kind].name !== null);
  const isPile = folded && total > 0 && !spread.has(number) && !held.some(([kind]) => offered(number, kind));

  const laid = ([kind, count]) => {
    const card = playingCard(kinds[kind], count, { isOffered: offered(number, kind), onClick: onCard && (() => onCard(number, kind)) });
    Object.assign(card.dataset, { zone: number, card: kind, key: `${number} ${kind}` });
    return card;
  };
  // Cards that lie together have no order, so a pile shows no top card.
  const pile = () => {
    const top = playingCard({ deck: kinds[held[0][0]].deck, name: null, marks: [], facts: [] }, total);
    if (total === 1) top.append(classed("copies", element("span", "1")));
    top.classList.add("pile", seenBy?.length === 0 ? "down" : "up");
    return Object.assign(top, { title: `${name}: ${total}`, ariaLabel: `A pile of ${total}` });
  };
  const secrecy = !seenBy ? "" : seenBy.length ? `Seen only by ${seenBy.map((seat) => seatName(seat, names)).join(", ")}` : "Face down";
  const label = classed("zone-name", element(isReadable ? "button" : "span", inWords(name)));
  if (!isPile) label.append(" ", element("strong", String(total)));
  if (seenBy?.length && total) label.append(" ", element("small", "secret"));
  label.title = [secrecy, isReadable && "Click to spread the cards out, or to gather them"].filter(Boolean).join(". ");
  const view = classed("zone", element("div", label, classed("cards", element("div", ...(isPile ? [pile()] : held.map(laid))))));
  view.classList.toggle("empty", !total);
  view.classList.toggle("large-cards", isReadable && spread.has(number));
  if (isReadable) {
    Object.assign(label, { type: "button", ariaExpanded: spread.has(number) }).dataset.key = number;
    label.onclick = () => {
      if (!spread.delete(number)) spread.add(number);
      const redrawn = zoneView(id, zone, kinds, options);
      view.replaceWith(redrawn);
      redrawn.firstChild.focus();
    };
    view.querySelector(".pile")?.addEventListener("click", label.onclick);
  }
  return view;
}

const zoneViews = (zones = {}, kinds, options) => Object.entries(zones).map(([id, zone]) => zoneView(id, zone, kinds, options));

function tokenView([name, chips], meaning, names) {
  // What is counted is a token; a name or a list is plain text.
  const isAmount = (text) => /^([^,]+ )?(-?\d+|\?|yes|no)$/.test(text);
  const values = chips.flatMap(([text, color]) => [" ", classed(isAmount(text) ? "token-value" : "token-text", chip([withNames(text, names), color]))]);
  const token = classed("token", element("span", classed("token-name", element("span", inWords(name))), ...values));
  if (meaning) token.title = `${name}: ${meaning}`;
  return token;
}

// That of a seat or, with seat 0, of the game. The game's is null if it has nothing in it.
function panelView(seat, { panels, cards, meanings }, options = {}) {
  const { status, rows, zones, dice } = panels[seat];
  if (!seat && !rows.length && !Object.keys(zones).length) return null;
  const heading = element("h2", seat ? seatChip(seat, seatName(seat, options.names)) : "The game");
  const tokens = rows.map((row) => tokenView(row, Object.hasOwn(meanings, row[0]) && meanings[row[0]], options.names));
  const state = status ? [classed("status", element("small", status))] : [];
  const head = classed("rows", element("div", heading, ...state, ...tokens, ...dice.map(dieFace)));
  const views = zoneViews(zones, cards, options);
  head.append(...views.filter((view) => view.matches(".empty")));
  const panel = classed("panel", element("section", head, classed("zones", element("div", ...views.filter((view) => !view.matches(".empty"))))));
  Object.assign(panel.dataset, { seat, status });
  if (seat) panel.style.setProperty("--seat", seatColor(seat));
  return panel;
}

// `seats` says which panels to paint; by default the game's and then all others. The focus stays on its card or zone.
function paintTable(container, contents, { seats = [...contents.panels.keys()], ...options } = {}) {
  const focused = container.contains(document.activeElement) && document.activeElement.dataset.key;
  container.replaceChildren(...seats.map((seat) => panelView(seat, contents, options)).filter(Boolean));
  if (focused) container.querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
}

// `times` says how often it happened in a row.
function storyLine({ seat, text, dice = [], card, times = 1 }, { names, cards } = {}) {
  const who = seat ? [classed("who", seatChip(seat, seatName(seat, names))), " "] : [];
  const told = classed("story-line", element("span", ...who, withNames(text, names), times > 1 ? ` (${times} times)` : "", ...dice.map(dieFace)));
  for (const die of told.querySelectorAll(".die")) die.ariaHidden = true; // the text has their faces
  const kind = cards?.[card];
  if (kind?.color) {
    const swatch = classed("swatch", element("i"));
    swatch.style.background = kind.color;
    told.append(swatch);
  }
  told.dataset.seat = seat;
  return told;
}

// Like lines that follow each other become one.
function storyLines(lines, options) {
  const merged = [];
  for (const line of lines) {
    const last = merged.at(-1);
    if (last?.seat === line.seat && last.text === line.text) last.times += 1;
    else merged.push({ ...line, times: 1 });
  }
  return merged.map((line) => storyLine(line, options));
}
