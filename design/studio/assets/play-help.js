// The note beside the board: a hint, why a move cannot be made, or the list of all moves.
const help = { kind: null, answer: null };
const HELP_BUTTONS = { hint: "play-hint", why: "play-why", list: "play-list" };
const HINTS_SHOWN = 5, MOVES_SHOWN = 300;

function openHelp(kind, answer = null) {
  Object.assign(help, { kind, answer });
  turn.isHeld = true;
  keepPace();
  showHelp();
  byId("play-help").scrollIntoView({ block: "nearest" });
}

function closeHelp() {
  const hadFocus = byId("play-help").contains(document.activeElement);
  Object.assign(help, { kind: null, answer: null });
  showHelp();
  if (hadFocus) byId("play-prompt").focus({ preventScroll: true });
}

// The list stays open from turn to turn, for those who play by it.
function helpMovesOn() {
  byId("play-filter").value = "";
  if (help.kind !== "list") closeHelp();
}

function showHelp() {
  const kind = turn.aim && help.kind;
  for (const [each, id] of Object.entries(HELP_BUTTONS)) byId(id).ariaPressed = each === kind;
  byId("play-help").hidden = !kind;
  byId("play-filter").hidden = kind !== "list";
  const [title, ...body] = { hint: hintNote, why: whyNote, list: moveList }[kind]?.() ?? [""];
  const focused = [...byId("play-help-body").querySelectorAll("button")].indexOf(document.activeElement);
  byId("play-help-title").textContent = title;
  byId("play-help-body").replaceChildren(...body);
  if (kind === "hint") byId("play-help-body").querySelectorAll("button")[focused]?.focus();
}

const moveCalled = (text) => turn.aim.offer.moves.find((move) => move.text === text);

// None, if the figures tell no moves apart, or if what has been pointed at rules it out.
function hintedMove() {
  const { moves = [] } = parts.playNotes?.hint ?? {};
  return moves.some(({ mayBeBest }) => !mayBeBest) ? turn.aim?.moves.find(({ text }) => text === moves[0].text) : undefined;
}

function hintNote() {
  const { hint, delay } = parts.playNotes;
  const waiting = made("p", { className: "quiet" }, delay ? `${delay}\u2026` : hint?.moves.length ? "Playing more games\u2026" : "Thinking\u2026");
  if (!hint) return ["Hint", waiting];
  const rows = hint.moves.slice(0, HINTS_SHOWN).map(({ text, figure, mayBeBest }) => {
    const button = moveButton(moveCalled(text), !mayBeBest ? "worse" : hint.doubt ? "" : "best");
    button.append(element("b", figure));
    return button;
  });
  const more = hint.moves.length - rows.length;
  const how = made("p", { className: "quiet" }, more > 0 ? `The best ${rows.length} of ${hint.moves.length} moves. ` : "", hint.how);
  return [hint.heading || "Hint", ...(hint.doubt ? [element("p", hint.doubt)] : []), ...rows, ...(hint.isComing ? [waiting] : []), how];
}

function moveList() {
  const words = byId("play-filter").value.toLowerCase().split(" ");
  const moves = turn.aim.moves.filter((move) => words.every((word) => moveName(move).toLowerCase().includes(word)));
  const rest = moves.length > MOVES_SHOWN ? [made("p", { className: "quiet" }, "Type some words to find the others.")] : [];
  return [`${moves.length.toLocaleString("en")} move${moves.length === 1 ? "" : "s"}`, ...moves.slice(0, MOVES_SHOWN).map((move) => moveButton(move)), ...rest];
}

// A question has a `title`, and the one thing that it is about.
async function askWhy({ title, ...about }) {
  const { moment } = parts.play;
  turn.isHeld = true;
  keepPace();
  const reply = await act("why", about);
  if (reply && parts.play.moment === moment) openHelp("why", { title, reasons: reply.reasons });
}

function whyNote() {
  const ask = (action) => choiceButton(capital(spoken(action)), () => askWhy({ title: `Why can\u2019t I ${spoken(action)}?`, action }));
  if (help.answer) return [help.answer.title, ...help.answer.reasons.map(reasonNote)];
  const { others } = turn.aim.offer;
  const advice = `${others.length ? "Or point" : "Every action is on offer. Point"} at anything on the table that is not lit.`;
  return ["Why can\u2019t I\u2026", ...others.map(ask), made("p", { className: "quiet" }, advice)];
}

function reasonNote({ sentence, condition, line }) {
  const rule = condition ? [element("code", condition), ...(line ? [element("small", `line ${line}`)] : [])] : [];
  return made("div", { className: "play-reason" }, element("p", sentence), ...rule);
}

byId("play-hint").onclick = () => {
  if (help.kind === "hint") return closeHelp();
  if (!parts.playNotes.hint) act("hint");
  openHelp("hint");
};
byId("play-why").onclick = () => {
  if (help.kind === "why" && !help.answer) return closeHelp();
  openHelp("why");
  byId("play-help-body").querySelector("button")?.focus();
};
byId("play-list").onclick = () => {
  if (help.kind !== "list") openHelp("list");
  else if (document.activeElement.closest("#play-help, #play-list")) return closeHelp();
  byId("play-filter").focus();
};
byId("play-help-close").onclick = closeHelp;
byId("play-filter").oninput = showHelp;
byId("play-help").onkeydown = (event) => {
  const buttons = [...byId("play-help-body").querySelectorAll("button")];
  const [at, step] = [buttons.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (step) (buttons[at + step] ?? (step < 0 ? byId("play-filter") : event.target)).focus();
  else if (event.key === "Enter" && event.target === byId("play-filter")) buttons[0]?.[buttons.length === 1 ? "click" : "focus"]();
  else return;
  event.preventDefault();
  event.stopPropagation();
};
