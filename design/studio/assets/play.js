// The Play tab. The server has the game; this shows it, and asks for each next beat at the chosen pace.
const turn = {
  aim: null, // while a person must choose
  site: null, // a place that has been pointed at, to choose among its slots and edges
  isHeld: false, // whether a forced move waits, because the person has asked about it
  contents: undefined,
  before: undefined, // the contents that were shown last
  viewer: undefined, // whose secrets they hold
  lastStep: 0, // the lines of the log after it are new
  news: [],
  timer: null,
};

const isPlayTab = () => document.body.dataset.tab === "play";
const nameOf = (seat) => parts.play.seats[seat - 1].name;
const people = () => parts.play.seats.flatMap(({ agent }, at) => (agent ? [] : [at + 1]));
const isYou = (seat) => people().length === 1 && people()[0] === seat;
const act = (order, more = {}) => send(`play/${order}`, { moment: parts.play.moment, ...more });

function seatToken(seat) {
  const token = made("i", { className: "play-token", ariaHidden: true }, String(seat));
  Object.assign(token.style, { background: seatColor(seat), color: inkOn(seatColor(seat)) });
  return token;
}

function showNewGame({ name, scene }) {
  Object.assign(turn, { contents: undefined, lastStep: Infinity });
  byId("play-name").textContent = name;
  byId("play-table").hidden = false;
  panels.hasHands = undefined;
  setOutBoard(scene);
  closeHelp();
  setup.next = null;
  showSheet(null);
}

function showPosition(shown) {
  const hadFocus = byId("play").contains(document.activeElement);
  Object.assign(turn, { aim: shown.offer && new Aim(shown.offer), site: null, isHeld: false });
  Object.assign(byId("play").dataset, { waits: shown.replay ? "replay" : shown.waits, moment: shown.moment });
  mat.named = [];
  turn.news = shown.log.filter(({ step }) => step > Math.min(turn.lastStep, shown.step - 1));
  showLog(shown.log, turn.news);
  showLuck(shown);
  showRibbon(shown);
  showReplay(shown);
  byId("play-undo").disabled = !shown.canUndo;
  for (const id of ["play-hint", "play-why", "play-list"]) byId(id).disabled = !shown.offer;
  if (shown.viewer !== turn.viewer) forgetViewer();
  turn.before = turn.news.length ? turn.contents : undefined;
  Object.assign(turn, { contents: shown.contents ?? undefined, lastStep: shown.step, viewer: shown.viewer });
  helpMovesOn();
  showAim();
  if (hadFocus && !byId("play").contains(document.activeElement)) byId("play-prompt").focus({ preventScroll: true });
  keepPace();
}

// Where the last person was pointing or looking may tell what they chose in secret.
function forgetViewer() {
  turn.contents = undefined;
  mat.cursor = null;
  mat.board?.fit();
}

function showAim() {
  showPeek(null);
  showPanels();
  showBoard();
  showPrompt();
  showHelp();
}

function showNotes({ save, isOutdated }) {
  byId("play-saved").textContent = !save ? "Not saved" : save.isCurrent ? `Saved as ${save.name}` : `Played on since ${save.name}`;
  byId("play-outdated").hidden = !isOutdated;
  showPins();
  showSubline();
  if (help.kind === "hint") showHelp();
}

function makeMove(move) {
  clearTimeout(turn.timer);
  act("move", { text: move.text });
}

function aimAt(aim) {
  const hadFocus = byId("play").contains(document.activeElement);
  Object.assign(turn, { aim, site: null });
  if (help.kind === "why") closeHelp();
  showAim();
  if (hadFocus && !byId("play").contains(document.activeElement)) byId("play-prompt").focus({ preventScroll: true });
}

function pick(thing) {
  const aim = turn.aim.with(thing);
  if (aim.only) makeMove(aim.only);
  else aimAt(aim);
}

// `pattern` is a place, slot, edge or card. What is not lit is asked about.
function pointAtThing(pattern, question) {
  const { aim } = turn;
  if (!aim) return;
  const start = new Aim(aim.offer);
  const [[lit], [picked], [other]] = [aim.lit(pattern), aim.lit(pattern, aim.picks), start.lit(pattern)];
  if (lit !== undefined) pick(lit);
  else if (picked !== undefined) aim.complete ? makeMove(aim.complete) : aimAt(start);
  else if (other !== undefined) aimAt(start.with(other)); // a change of mind, which is no move yet
  else askWhy(question);
}

function keepPace() {
  clearTimeout(turn.timer);
  const shown = parts.play;
  if (!shown || shown.replay || openSheetId() || !isPlayTab()) return;
  const pace = Number(byId("play-pace").value);
  const beat = turn.news.length ? pace : pace / 4;
  if (shown.waits === "beat") turn.timer = setTimeout(() => act("go_on", { hurry: !pace }), beat);
  else if (isForced()) turn.timer = setTimeout(() => makeMove(shown.offer.moves[0]), 1.3 * pace);
}

function isForced() {
  return parts.play.offer?.moves.length === 1 && byId("play-forced").checked && !turn.isHeld;
}

// Space does what needs no choice. It never shows a hand, as the last person may have pressed it once too often.
function goOn() {
  const { waits, replay } = parts.play;
  if (replay) stepBy(1);
  else if (waits === "throw") act("throw");
  else if (waits === "beat") act("go_on");
  else if (turn.aim?.only) makeMove(turn.aim.only);
}

function stepBack() {
  if (turn.aim?.picks.length || turn.site !== null) aimAt(new Aim(turn.aim.offer));
  else if (help.kind) closeHelp();
  else if (parts.play.replay) byId("play-leave").click();
}

document.addEventListener("keydown", (event) => {
  if (!isPlayTab() || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, #bar")) return;
  if (openSheetId()) return event.key === "Escape" && parts.play && closeSheet();
  if (!parts.play) return;
  if (event.key === "Escape") return stepBack();
  if (event.target.matches("select, input:not([type=checkbox]), #play-log")) return;
  if (event.key === " " && event.target.matches("button, input, summary")) return;
  const button = { u: "play-undo", h: "play-hint", w: "play-why", m: "play-list" }[event.key.toLowerCase()];
  const steps = parts.play.replay && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (button) byId(button).click();
  else if (steps) stepBy(steps);
  else if (event.key === " ") event.repeat || goOn();
  else if (!steerBoard(event)) return;
  event.preventDefault();
});

// After a click, Space must throw the dice, and not press the same button again.
byId("play-table").addEventListener("click", (event) => {
  if (event.detail && event.target.closest("button") === document.activeElement) byId("play-prompt").focus({ preventScroll: true });
});

byId("play-undo").onclick = () => send("play/undo");
for (const [id, property] of [["play-pace", "value"], ["play-forced", "checked"]]) {
  byId(id)[property] = JSON.parse(localStorage.getItem(id)) ?? byId(id)[property];
  byId(id).onchange = () => {
    localStorage.setItem(id, JSON.stringify(byId(id)[property]));
    showSubline();
    keepPace();
  };
}

watch("playBoard", showNewGame);
watch("play", showPosition);
watch("playNotes", (notes) => notes && showNotes(notes));
watch("playGames", refreshSetup);
document.addEventListener("tab", () => {
  refreshSetup();
  keepPace();
});
