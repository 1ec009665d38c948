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

  // Those of one role at a time, starting with the action.
  get words() {
    const words = this.lit({ kind: "word" });
    const { role } = this.offer.things[words.find((thing) => !this.offer.things[thing].role) ?? words[0]] ?? {};
    return this.lit({ role }, words);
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
