// Making a move by pointing. Each thing that is pointed at narrows the moves, and only what tells them apart is asked.
// An offer has `things`, and `moves` that name them by number; see pointing.py.
class Aim {
  constructor(offer, picks = []) {
    Object.assign(this, { offer, picks });
    this.moves = offer.moves.filter((move) => picks.every((pick, at) => (at ? thingsOf(move) : move.first).includes(pick)));
    const counts = new Map();
    for (const thing of this.moves.flatMap((move) => (picks.length ? thingsOf(move) : move.first))) counts.set(thing, (counts.get(thing) ?? 0) + 1);
    // At first even a thing that all moves share is lit, such as the one pawn that can move.
    const isOpen = (thing) => counts.get(thing) < this.moves.length || (!picks.length && offer.things[thing].kind !== "word");
    this.open = new Set([...counts.keys()].filter(isOpen));
  }

  get only() {
    return this.moves.length === 1 ? this.moves[0] : null;
  }

  with(pick) {
    return new Aim(this.offer, [...this.picks, pick]);
  }

  // The numbers of the open things that fit a pattern, such as { kind: "slot", place: "3" }.
  lit(pattern = {}, among = this.open) {
    return [...among].filter((thing) => Object.entries(pattern).every(([key, value]) => this.offer.things[thing][key] === value));
  }

  // The words of those that are left, without a pass. Each move's first thing is its action.
  get actions() {
    return [...new Set(this.moves.filter(({ text }) => text !== "pass").map(({ first }) => first[0]))];
  }

  // Those of one role at a time, starting with the action. One that only has a pass beside it need not be asked.
  get words() {
    const { actions } = this;
    const isTakenAsRead = actions.length === 1 && !this.with(actions[0]).only;
    const ofActions = this.lit({ role: "" }).filter((word) => !(isTakenAsRead && word === actions[0]));
    const others = isTakenAsRead ? this.with(actions[0]).lit({ kind: "word" }) : [];
    return [...ofActions, ...this.lit({ role: this.offer.things[others[0]]?.role }, others)];
  }

  // The moves that nothing is left to point at for, so that each needs a button of its own.
  get unreachable() {
    return this.moves.filter((move) => !thingsOf(move).some((thing) => this.open.has(thing)));
  }

  // The one move that needs nothing but the places, edges and cards that have been pointed at.
  get complete() {
    const isDone = (thing) => this.picks.includes(thing) || this.offer.things[thing].kind === "word";
    const done = this.moves.filter((move) => move.first.every(isDone));
    return done.length === 1 ? done[0] : null;
  }
}

function thingsOf(move) {
  return move.things ??= [...move.first, ...move.later];
}
