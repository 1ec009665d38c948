// The sheets that lie over the table: a new game, saving, and the question before an unfinished game is lost.
const setup = {
  title: null,
  players: null, // until they are chosen, the game's usual number
  choices: null,
  chairs: [], // what has been typed and chosen for each seat, which outlasts a game
  changes: 0, // of the games, when the choices were fetched
  next: null, // what to do once the unfinished game is saved or given up
};

const AGENT_NOTES = {
  random: "any move", greedy: "best for now", "mcts:64": "quick search", "mcts:256": "search", "mcts:4096": "long search", optimal: "best play",
};

function agentLabel(agent) {
  if (setup.choices.strategies.includes(agent)) return `${agent} (this game\u2019s strategy)`;
  return Object.hasOwn(AGENT_NOTES, agent) ? `${agent} (${AGENT_NOTES[agent]})` : agent;
}

const openSheetId = () => document.querySelector("#play-sheet > form:not([hidden])")?.id;

// With no game on the table, only the sheet for a new one is left.
function showSheet(id, focus) {
  id ??= parts.play ? null : "play-setup";
  for (const form of byId("play-sheet").children) form.hidden = form.id !== id;
  for (const button of document.querySelectorAll(".play-close")) button.hidden = !parts.play;
  byId("play-sheet").hidden = !id;
  byId("play-table").inert = Boolean(id);
  (focus ?? (id ? byId(id).querySelector(".primary") : byId("play-prompt"))).focus({ preventScroll: true });
  keepPace();
}

async function openSetup() {
  showSheet("play-setup");
  await Promise.all([fetchChoices(), fetchSaves()]);
}

async function fetchChoices() {
  const { titles, changes } = parts.playGames;
  if (!titles.includes(setup.title) || titles.length > (setup.titles?.length ?? 0)) setup.title = titles.at(-1);
  Object.assign(setup, { titles, changes });
  const choices = await send("play/choices", { title: setup.title, players: setup.players });
  if (choices) showSetup(setup.choices = choices);
}

async function fetchSaves() {
  const { names = [] } = await send("play/saves") ?? {};
  const open = (name) => made("button", { type: "button", onclick: () => replaceGame("play/open", { name }) }, name);
  byId("play-saves").replaceChildren(...(names.length ? names.map(open) : [element("p", "There are none beside this game\u2019s file.")]));
}

function showSetup({ name, about, problem, counts, players, agents, usual }) {
  const focused = document.activeElement.dataset.key;
  const toggle = (label, key, value, isOn) => {
    const onclick = () => fetchChoices(setup[key] = value);
    const button = made("button", { type: "button", ariaPressed: isOn, onclick }, label);
    button.dataset.key = `${key} ${value}`;
    return button;
  };
  byId("play-titles").replaceChildren(...setup.titles.map((title) => toggle(title, "title", title, title === setup.title)));
  byId("play-titles").hidden = setup.titles.length < 2;
  byId("play-counts").replaceChildren("Players", ...counts.map((count) => toggle(String(count), "players", count, count === players)));
  byId("play-counts").hidden = counts.length < 2;
  byId("play-setup-name").textContent = name;
  byId("play-about").textContent = about;
  const trouble = problem ?? parts.playGames.notice;
  Object.assign(byId("play-problem"), { textContent: trouble, hidden: !trouble });
  byId("play-start").disabled = Boolean(problem);
  byId("play-chairs").replaceChildren(...Array.from({ length: problem ? 0 : players }, (_, at) => chair(at + 1, agents, usual)));
  [...byId("play-setup").querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused)?.focus();
}

function chair(seat, agents, usual) {
  const own = setup.chairs[seat] ??= {};
  const name = made("input", { value: own.name ?? "", placeholder: `Seat ${seat}`, maxLength: 24, ariaLabel: `Name of seat ${seat}`, oninput: () => own.name = name.value });
  const options = agents.map((agent) => new Option(agents.length > 1 ? agentLabel(agent) : "The computer", agent));
  const who = made("select", { ariaLabel: `Seat ${seat} is played by`, onchange: () => own.agent = who.value }, new Option("A person", ""), made("optgroup", { label: "Agents" }, ...options));
  who.value = ["", ...agents].includes(own.agent) ? own.agent : seat === 1 && own.agent === undefined ? "" : usual;
  return made("div", { className: "play-chair" }, seatToken(seat), name, who);
}

function startGame() {
  const seats = [...byId("play-chairs").children].map((each) => [each.querySelector("input").value, each.querySelector("select").value]);
  if (seats.length) replaceGame("play/start", { title: setup.title, seats });
}

async function replaceGame(route, order) {
  const reply = await send(route, order);
  if (!reply?.isAtStake) return;
  setup.next = () => replaceGame(route, { ...order, discard: true });
  showSheet("play-stake");
}

async function openSaving() {
  const { name = "" } = await send("play/saves") ?? {};
  byId("play-save-name").value = name;
  showTaken(null);
  showSheet("play-saving", byId("play-save-name"));
  byId("play-save-name").select();
}

async function saveGame(replace) {
  const name = byId("play-save-name").value;
  const reply = await send("play/save", { name, replace });
  if (!reply) return;
  if (reply.isTaken) return showTaken(name === byId("play-save-name").value ? name : null);
  const { next } = setup;
  closeSheet();
  next?.();
}

// The offer to replace a file stands only while its name is in the field.
function showTaken(name) {
  Object.assign(byId("play-taken"), { hidden: !name, textContent: `There is already a saved game called ${name}.` });
  byId("play-replace").hidden = !name;
}

function closeSheet() {
  setup.next = null;
  showSheet(null);
}

function onSubmit(id, act) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}

// The choices are fetched only while they can be seen, as that sets up the game.
function refreshSetup() {
  if (!isPlayTab() || !parts.playGames) return;
  if (!parts.play && !openSheetId()) openSetup();
  else if (openSheetId() === "play-setup" && setup.changes !== parts.playGames.changes) fetchChoices();
}

onSubmit("play-setup", async () => {
  await link.queue; // the choices may be on their way
  startGame();
});
onSubmit("play-saving", () => saveGame(false));
onSubmit("play-stake", openSaving);
byId("play-replace").onclick = () => saveGame(true);
byId("play-save-name").oninput = () => showTaken(null);
byId("play-discard").onclick = () => setup.next();
byId("play-new").onclick = openSetup;
byId("play-save").onclick = openSaving;
byId("play-open").onclick = async () => {
  await openSetup();
  byId("play-saves").querySelector("button")?.focus();
};
for (const button of document.querySelectorAll(".play-close")) button.onclick = closeSheet;
