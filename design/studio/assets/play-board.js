// The board in play: what is lit on it, pointing at it with the pointer or the keys, and the note on what is pointed at.
const mat = {
  board: null,
  cursor: null, // the place that the arrow keys have reached
  peeked: null, // the move, or else the place, that the note is about
  named: [], // the places on the card that is pointed at
  clickedAt: 0, // the moment of the last click
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PEEK_MS = 120;

const isOnBoard = ({ kind }) => ["place", "slot", "edge"].includes(kind);
const spotOf = ({ kind, place, layer, edge }) => (kind === "edge" ? { edge } : { place: kind === "slot" ? `${place}:${layer}` : place });
const spotsOf = (numbers) => [...numbers].map((number) => turn.aim.offer.things[number]).filter(isOnBoard).map(spotOf);
const placeName = (place) => parts.playBoard.scene.places[place].label || place;

function setOutBoard(scene) {
  mat.board?.destroy();
  for (const id of ["play-board", "play-zoom"]) byId(id).hidden = !scene;
  byId("play-cloth").hidden = Boolean(scene);
  byId("play-table").classList.toggle("boardless", !scene);
  Object.assign(mat, { board: scene && openBoard(byId("play-board"), scene), cursor: null, named: [] });
  if (!scene) return;
  const [left, top, right, bottom] = scene.box;
  byId("play-middle").style.setProperty("--shape", Math.max(0.8, Math.min(2, (right - left) / (bottom - top))));
  mat.board.network.on("afterDrawing", showPins);
}

function showBoard() {
  const spots = turn.aim ? spotsOf(turn.aim.open) : [];
  const marked = { places: spots.flatMap(({ place }) => place ?? []), edges: spots.flatMap(({ edge }) => edge ?? []) };
  const [picked] = turn.aim ? spotsOf(turn.aim.picks).slice(-1) : [];
  const focus = mat.cursor ?? turn.site;
  mat.board?.show({ contents: turn.contents, before: turn.before, marked, picked: focus === null ? picked : { place: focus } });
  showPins();
}

// Over the canvas: rings on what is picked and on all that a move or a card names, and a star on the hint.
function showPins() {
  const { left, top } = byId("play-pins").getBoundingClientRect();
  const pin = (className) => (spot) => {
    const found = mat.board.onScreen(spot);
    if (!found) return [];
    const size = 2 * Math.max(found.radius, 9);
    return made("i", { className, style: `left: ${found.x - left}px; top: ${found.y - top}px; width: ${size}px; height: ${size}px` });
  };
  const hinted = hintedMove();
  const kinds = turn.aim ? { peeked: mat.peeked?.first ?? [], picked: turn.aim.picks, hinted: hinted?.first ?? [] } : {};
  const spots = [...Object.entries(kinds).map(([name, things]) => [name, spotsOf(things)]), ["named", mat.named.map((place) => ({ place }))]];
  byId("play-pins").replaceChildren(...(mat.board ? spots.flatMap(([name, each]) => each.flatMap(pin(name))) : []));
  for (const button of byId("play-table").querySelectorAll("button[data-card], button[data-thing], button[data-move]")) {
    const { zone, card, thing, move } = button.dataset;
    const things = card ? turn.aim?.lit({ zone: Number(zone), card: Number(card) }, hinted?.first ?? []) : hinted?.first.filter((each) => String(each) === thing);
    button.classList.toggle("hinted", Boolean(things?.length) || (move !== undefined && move === hinted?.text));
  }
}

// The pattern of the thing at a point, and the question to ask if it is not lit. The middle of a place that is not
// lit itself stands for the lit slots and edges round it, which are hard to hit with a finger and cannot be reached by keys.
function thingAt({ place, edge, layer }) {
  if (place === null) return edge === null ? [] : [{ kind: "edge", edge }, { title: "Why not this way?", edge }];
  const { aim } = turn;
  const { layers = [] } = parts.playBoard.scene;
  const isKnown = (pattern) => aim.lit(pattern, [...aim.open, ...aim.picks]).length > 0;
  const slot = layers.length > 1 && layer !== null ? { kind: "slot", place, layer } : null;
  const whole = [{ kind: "place", place }, { title: `Why not ${placeName(place)}?`, place }];
  if (slot && isKnown(slot)) return [slot];
  if (isKnown(whole[0])) return whole;
  if (slot) return [slot, { title: `Why not ${layers[layer]} on ${placeName(place)}?`, place, layer }];
  return litRound(place).length && !new Aim(aim.offer).lit(whole[0]).length ? [{ isRound: true }] : whole;
}

function litRound(place) {
  return [...turn.aim.lit({ kind: "slot", place }), ...mat.board.edgesAt(place).flatMap(({ id }) => turn.aim.lit({ kind: "edge", edge: id }))];
}

function pointAtSpot(spot) {
  if (!turn.aim) return showPeek(null, spot.place);
  const [pattern, question] = thingAt(spot);
  if (!pattern) return aimAt(new Aim(turn.aim.offer));
  if (!pattern.isRound) return pointAtThing(pattern, question);
  turn.site = spot.place;
  showAim();
  if (mat.cursor !== null) byId("play-choices").querySelector("button").focus();
}

function peekAtSpot(spot) {
  const [pattern] = turn.aim ? thingAt(spot) : [];
  const [lit] = pattern ? turn.aim.lit(pattern) : [];
  byId("play-board").classList.toggle("over-lit", lit !== undefined);
  showPeek(lit === undefined ? null : turn.aim.with(lit).only, spot.place);
}

// It names the move that a click would make and says what that would do, or else it describes the place.
// A move that `isNamed` on its button gets a note only if there is more to say.
function showPeek(move, place = null, { isNamed = false } = {}) {
  if (mat.peeked === (move ?? place)) return;
  mat.peeked = move ?? place;
  const notes = move ? [element("strong", moveName(move))] : place === null ? [] : placeNotes(place);
  byId("play-peek").replaceChildren(...notes);
  byId("play-peek").hidden = !notes.length || isNamed;
  showPins();
  if (move && turn.aim.offer.hasPreviews) setTimeout(() => mat.peeked === move && showPreview(move), PEEK_MS);
}

async function showPreview(move) {
  // It is no order: it changes nothing, and no move should wait behind it.
  move.preview ??= ask("play/preview", { method: "POST", body: JSON.stringify({ moment: parts.play.moment, text: move.text }) });
  const { lines = [] } = await move.preview;
  if (mat.peeked !== move || !lines.length) return;
  byId("play-peek").replaceChildren(element("strong", moveName(move)), made("p", { className: "quiet" }, "The log would then say:"), ...storyLines(lines, tableOptions()));
  byId("play-peek").hidden = false;
}

function placeNotes(place) {
  const { scene } = parts.playBoard;
  const { rows = [], zones } = turn.contents?.places[scene.names.indexOf(place)] ?? {};
  const { label, facts = [] } = scene.places[place];
  // A counter starts from the attribute of its name, which is out of date by now.
  const lasting = facts.filter(([fact]) => fact !== "color" && !rows.some(([counter]) => counter === fact));
  const { names, cards } = tableOptions();
  if (!rows.length && !lasting.length && !zones && !label && mat.cursor === null) return [];
  const title = label && label !== place ? `${label} (${place})` : place;
  const tokens = made("div", { className: "rows" }, ...rows.map((row) => tokenView(row, "", names)));
  return [element("strong", title), ...lasting.map((fact) => element("div", fact.join(": "))), tokens, ...zoneViews(zones, cards, { names })];
}

// It says whether the key was one of the board's.
function steerBoard({ key, target }) {
  const { board, cursor } = mat;
  const zoom = { "+": "play-zoom-in", "=": "play-zoom-in", "-": "play-zoom-out" }[key];
  if (!board || !(zoom || ARROWS[key] || (key === "Enter" && target === byId("play-board") && cursor !== null))) return false;
  if (zoom) byId(zoom).click();
  else if (key === "Enter") pointAtSpot({ place: cursor, edge: null, layer: null });
  else {
    const lit = turn.aim?.offer.things[[...turn.aim.lit({ kind: "place" }), ...turn.aim.lit({ kind: "slot" })][0]];
    byId("play-board").focus({ preventScroll: true });
    mat.cursor = cursor === null ? lit?.place ?? board.allPlaces[0].name : board.beside(cursor, ARROWS[key]);
    showBoard();
    board.reveal({ place: mat.cursor });
    peekAtSpot({ place: mat.cursor, edge: null, layer: null });
  }
  return true;
}

function dropCursor() {
  if (mat.cursor === null) return;
  mat.cursor = null;
  showBoard();
  showPeek(null);
}

byId("play-board").onclick = (event) => {
  if (event.detail > 1 && mat.clickedAt !== parts.play.moment) return; // the rest of a double-click is not for the next position
  mat.clickedAt = parts.play.moment;
  pointAtSpot(mat.board.pointAt(event));
};
byId("play-board").onpointermove = (event) => event.pointerType === "touch" || peekAtSpot(mat.board.pointAt(event));
byId("play-board").onpointerleave = (event) => event.pointerType === "touch" || showPeek(null);
byId("play-board").onblur = byId("play-board").onpointerdown = dropCursor;
byId("play-board").onwheel = (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  mat.board.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15);
};
for (const type of ["pointerover", "focusin"]) {
  byId("play-table").addEventListener(type, ({ target }) => {
    const named = parts.playBoard.cardPlaces[target.closest("[data-card]")?.dataset.card] ?? [];
    if (named.length || mat.named.length) showPins(mat.named = named);
  });
}
byId("play-zoom-in").onclick = () => mat.board.zoom(1.4);
byId("play-zoom-out").onclick = () => mat.board.zoom(1 / 1.4);
byId("play-fit").onclick = () => mat.board.fit();
