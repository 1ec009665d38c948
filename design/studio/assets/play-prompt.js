// The strip under the board: the last throw, whose turn it is, and what can be done now.
const MOST_BUTTONS = 14; // any more words go into a list
const MOST_DICE = 6;
const NOUNS = { track: { place: "square", edge: "way", card: "card" }, map: { place: "site", slot: "slot", edge: "bridge", card: "card" } };

const spoken = (name) => name.replaceAll(/[-_]/g, " ");
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const listed = (words, and = "and") => [words.slice(0, -1).join(", "), ...words.slice(-1)].filter(Boolean).join(` ${and} `);
const moveName = (move) => capital(withNames(move.name, tableOptions().names));
const whose = (seat) => (isYou(seat) ? "your" : `${nameOf(seat)}\u2019s`);
const choiceButton = (label, onclick, className = "") => made("button", { onclick, className }, label);

function showPrompt() {
  const shown = parts.play;
  const isMine = !shown.replay && ["throw", "choice", "handover"].includes(shown.waits);
  byId("play-prompt").classList.toggle("mine", isMine);
  byId("play-prompt").style.setProperty("--seat", seatColor(shown.seat));
  byId("play-headline").replaceChildren(...(shown.end || shown.replay ? [] : [seatToken(shown.seat)]), headline(shown));
  byId("play-choices").replaceChildren(...(shown.replay ? [] : choices(shown)));
  showSubline();
}

function headline({ replay, waits, seat, during, step, steps, end, round, isAgentsFault }) {
  if (replay) return `Step ${step.toLocaleString("en")} of ${steps.toLocaleString("en")}`;
  if (waits === "fault") return isAgentsFault ? `${nameOf(seat)} cannot play on` : "The rules have a fault";
  if (waits === "patience") return `${(round - 1).toLocaleString("en")} rounds, and no end`;
  if (waits === "handover") return `Pass the screen to ${nameOf(seat)}`;
  if (end) return verdict(end);
  if (during === seat) return capital(`${whose(seat)} turn`);
  return during ? capital(`${whose(seat)} reply, in ${whose(during)} turn`) : `Setting up: ${whose(seat)} choice`;
}

function verdict({ winners }) {
  const seats = parts.play.seats.length;
  if (!winners.length) return parts.playBoard.isCooperative ? "The game is lost" : "Nobody wins";
  if (winners.length === seats && seats > 1) return parts.playBoard.isCooperative ? "You all win!" : "A draw";
  if (winners.length === 1) return isYou(winners[0]) ? "You win!" : `${nameOf(winners[0])} wins`;
  return `${listed(winners.map(nameOf))} share the win`;
}

function showSubline() {
  if (!parts.play) return;
  const { replay, waits, fault, log, seat, end } = parts.play;
  const last = log.at(-1);
  const told = last ? storyLine(last, tableOptions()) : "";
  const lines = {
    fault: () => fault,
    patience: () => "This game may never end. You can play on, undo or save it.",
    handover: () => "Only what everybody may see is shown.",
    agent: () => (parts.playNotes?.delay ? `${parts.playNotes.delay}\u2026 This takes some seconds, once.` : `${nameOf(seat)} is thinking\u2026`),
    choice: instruction,
    nothing: () => `Ended by \u201c${spoken(end.name)}\u201d. ${finalScores(end)}`,
  };
  byId("play-subline").replaceChildren(replay ? told : lines[waits]?.() ?? told);
}

function finalScores({ scores }) {
  const { names } = tableOptions();
  return scores.map((score, at) => `${names[at + 1]} scored ${score}.`).join(" ");
}

function instruction() {
  const { aim, site } = turn;
  if (site !== null) return `Which one at ${placeName(site)}?`;
  if (aim.only) return aim.picks.length ? "One move is left." : aim.only.text === "pass" ? "You have no move." : "You have one move.";
  if (aim.words.length === aim.moves.length && aim.offer.things[aim.words.at(-1)].role === "") return "Choose a move.";
  const nouns = NOUNS[parts.playBoard.scene?.kind ?? "map"];
  const kinds = Object.keys(nouns).filter((kind) => aim.lit({ kind }).length).map((kind) => nouns[kind]);
  const role = aim.offer.things[aim.words.at(-1)]?.role;
  const asked = [...(kinds.length ? [`point at a lit ${listed(kinds, "or")}`] : []), ...(role ? [`choose the ${spoken(role)}`] : [])];
  const sentence = asked.join(", or ") || "choose a move";
  const action = aim.actions.length === 1 && aim.offer.things[aim.actions[0]].label;
  return `${capital(action && action !== role && asked.length ? `${spoken(action)}: ${sentence}` : sentence)}.`;
}

function choices({ waits, seat, isDraw, isAgentsFault, canUndo, mayShowAll, steps }) {
  const undo = canUndo ? [choiceButton("Undo my last move", () => send("play/undo"))] : [];
  const showAll = () => send("play/replay", { step: steps, show_all: true });
  const stand = (agent) => choiceButton(`Let ${agent} play`, () => act("replace_agent", { agent }));
  return {
    throw: () => [choiceButton(isDraw ? "Draw" : "Throw", () => act("throw"), "primary large")],
    handover: () => [choiceButton(`${nameOf(seat)} is ready`, () => act("ready"), "primary large")],
    patience: () => [choiceButton("Play on", () => act("play_on"), "primary")],
    fault: () => [...(isAgentsFault ? ["mcts:256", "random"].map(stand) : []), ...undo],
    nothing: () => [...(mayShowAll ? [choiceButton("Show all cards", showAll)] : []), choiceButton("Play again", playAgain, "primary large")],
    choice: moveChoices,
  }[waits]?.() ?? [];
}

async function playAgain() {
  const seats = parts.play.seats.map(({ name, agent }) => [name, agent ?? ""]);
  const { title } = parts.playBoard;
  if (parts.playGames.titles.includes(title)) replaceGame("play/start", { title, seats });
  else openSetup();
}

function moveChoices() {
  const { aim, site } = turn;
  const back = aim.picks.length || site !== null ? [choiceButton("Cancel", stepBack, "plain")] : [];
  if (site !== null) return [...litRound(site).map(thingButton), ...back];
  if (aim.only) return [moveButton(aim.only, "primary"), ...back];
  const { words } = aim;
  const unseen = aim.lit({ kind: "card" }).filter((thing) => !isLaidOut(aim.offer.things[thing]));
  const values = words.filter((word) => aim.offer.things[word].role);
  const asked = values.length > MOST_BUTTONS ? [...wordList(values), ...words.filter((word) => !values.includes(word)).map(thingButton)] : words.map(thingButton);
  return [...aim.unreachable.map((move) => moveButton(move)), ...asked, ...unseen.map(thingButton), ...back];
}

function moveButton(move, className = "") {
  const button = choiceButton(moveName(move), () => makeMove(move), className);
  button.dataset.move = move.text;
  return peeking(button, move);
}

function thingChip(thing, only) {
  const edge = thing.kind === "edge" && mat.board.edgesAt(turn.site).find(({ id }) => id === thing.edge);
  // An action or an edge that leaves one move is named as that move, since a click makes it.
  if (edge) return [only ? moveName(only) : edge.between.map(placeName).join(" \u2013 "), edge.color];
  if (thing.role === "") return [only ? moveName(only) : `${capital(spoken(thing.label))}\u2026`];
  return thing.kind === "card" ? [parts.play.contents.cards[thing.card].name ?? "A face-down card"] : [thing.label, thing.color];
}

function thingButton(number) {
  const { only } = turn.aim.with(number);
  const button = made("button", { onclick: () => pick(number) }, chip(thingChip(turn.aim.offer.things[number], only)));
  button.dataset.thing = number;
  return peeking(button, only);
}

function wordList(words) {
  const { things } = turn.aim.offer;
  const list = made("select", { ariaLabel: spoken(things[words[0]].role) }, ...words.map((word) => new Option(things[word].label, word)));
  return [list, choiceButton("Choose", () => pick(Number(list.value)), "primary")];
}

function peeking(button, move) {
  button.onpointerenter = button.onfocus = () => showPeek(move, null, { isNamed: Boolean(move) && button.textContent.startsWith(moveName(move)) });
  button.onpointerleave = button.onblur = () => showPeek(null);
  return button;
}

// The dice or the card of the turn in hand, which stay until the next throw.
function showLuck({ log, contents, waits }) {
  const lines = waits === "throw" || !contents ? [] : log.filter((line) => line.turn === log.at(-1).turn);
  const end = lines.findLastIndex((line) => line.isLuck && (line.dice || contents.cards[line.card]?.name));
  const last = lines[end];
  const thrown = lines.slice(lines.findLastIndex((line, at) => at < end && !line.dice) + 1, end + 1).flatMap(({ dice }) => dice ?? []);
  const faces = last?.dice ? thrown.slice(-MOST_DICE).map(dieFace) : last ? [playingCard(contents.cards[last.card])] : [];
  byId("play-luck").replaceChildren(...faces);
  byId("play-luck").className = turn.news.includes(last) ? "fresh" : "";
}

function showRibbon({ end, replay }) {
  byId("play-ribbon").hidden = !end || Boolean(replay);
  byId("play-ribbon").replaceChildren(...(end ? [...end.winners.map(seatToken), verdict(end)] : []));
}

function showReplay({ replay, step, steps, mayShowAll }) {
  byId("play-replay").hidden = !replay;
  byId("play-review").ariaPressed = Boolean(replay);
  byId("play-review").disabled = !steps;
  if (!replay) return;
  byId("play-step").max = steps;
  if (!link.waiting || document.activeElement !== byId("play-step")) byId("play-step").value = step;
  byId("play-all-label").hidden = !mayShowAll;
  byId("play-all").checked = replay.showsAll;
}

const replayTo = (step) => send("play/replay", { step, show_all: byId("play-all").checked });

function stepBy(steps) {
  byId("play-step").value = Number(byId("play-step").value) + steps;
  replayTo(Number(byId("play-step").value));
}

byId("play-review").onclick = () => {
  byId("play-all").checked = false;
  replayTo(parts.play.replay ? null : 0);
};
byId("play-leave").onclick = () => replayTo(null);
byId("play-back").onclick = () => stepBy(-1);
byId("play-forward").onclick = () => stepBy(1);
byId("play-step").oninput = () => link.waiting || stepBy(0);
byId("play-step").onchange = byId("play-all").onchange = () => stepBy(0);
