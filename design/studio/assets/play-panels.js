// What lies round the board: your own cards in front of you, the other seats, what belongs to the game, and the log.
const panels = {
  front: 0, // the seat whose cards lie in front
  hasHands: undefined, // decided once for a game, so that the board keeps its size
};

function tableOptions() {
  const { seats, contents } = parts.play;
  const offered = (zone, card) => Boolean(turn.aim?.lit({ kind: "card", zone, card }).length);
  const names = [undefined, ...seats.map(({ name }, at) => (isYou(at + 1) && name === `Seat ${at + 1}` ? "You" : name))];
  return { names, cards: contents?.cards, offered, onCard: turn.aim ? pointAtCard : undefined };
}

function pointAtCard(zone, card) {
  const { deck, name } = parts.play.contents.cards[card];
  pointAtThing({ kind: "card", zone, card }, { title: `Why not ${name ?? "this card"}?`, card: [zone, deck, name] });
}

// A card on a site, or under others in a closed pile, is offered in the strip under the board.
const cardButton = ({ zone, card }) => byId("play-table").querySelector(`button[data-zone="${zone}"][data-card="${card}"]`);
const isLaidOut = (thing) => Boolean(cardButton(thing));

function showPanels() {
  const { contents, viewer, seat, seats } = parts.play;
  if (!contents) return;
  const own = people();
  if (viewer || own.includes(seat) || !own.includes(panels.front)) panels.front = viewer || (own.includes(seat) ? seat : own[0] ?? 0);
  const isHand = ({ name, cards, seenBy }) => name !== "drawn" && (seenBy !== null || Object.keys(cards).length > 0);
  panels.hasHands ??= contents.panels.slice(1).some(({ zones }) => Object.values(zones).some(isHand));
  const front = panels.front && panels.hasHands ? [panels.front] : [];
  // The others sit in the order in which they play after you.
  const others = seats.map((_, at) => ((front[0] ?? 0) + at) % seats.length + 1).filter((each) => !front.includes(each));
  const [beside, common, cloth] = parts.playBoard.scene ? [others, [0], []] : [[], [], [...others, 0]];
  const layout = { "play-front": front, "play-seats": beside, "play-common": common, "play-cloth": cloth };
  for (const [id, shown] of Object.entries(layout)) paintTable(byId(id), contents, { ...tableOptions(), seats: shown });
  for (const panel of byId("play-table").querySelectorAll(".panel:not([data-seat='0'])")) {
    const { agent } = seats[panel.dataset.seat - 1];
    if (agent) panel.querySelector("h2").append(" ", element("small", agent));
  }
  for (const thing of turn.aim?.lit({ kind: "card" }) ?? []) {
    const button = cardButton(turn.aim.offer.things[thing]);
    if (button) peeking(button, turn.aim.with(thing).only);
  }
  for (const thing of turn.aim?.lit({ kind: "card" }, turn.aim.picks) ?? []) cardButton(turn.aim.offer.things[thing])?.classList.add("picked");
}

function showLog(log, news) {
  const [list, options] = [byId("play-log"), tableOptions()];
  // A turn that reads as before keeps its item, which then need not be laid out again.
  const old = new Map([...list.children].map((item) => [item.told, item]));
  const items = [...Map.groupBy(log, (line) => line.turn).values()].map((lines) => {
    const told = JSON.stringify([lines, options.names, lines.map(({ card }) => options.cards?.[card]?.color)]);
    const item = old.get(told) ?? made("li", { told }, ...storyLines(lines, options));
    item.classList.toggle("fresh", lines.some((line) => news.includes(line)));
    return item;
  });
  for (const item of old.values()) if (!items.includes(item)) item.remove();
  items.forEach((item, at) => list.children[at] === item || list.insertBefore(item, list.children[at] ?? null));
  list.scrollTop = list.scrollHeight;
}

new ResizeObserver(() => byId("play-log").scrollTop = byId("play-log").scrollHeight).observe(byId("play-log"));
