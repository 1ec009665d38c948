"""Meeting as docs/meeting.md tells it, on a straight track from 0 to its goal with an exact finish."""

from typing import NamedTuple


class Track(NamedTuple):
    goal: int
    meet: str
    own_meet: dict  # by square
    slides: dict
    capacity: int | None
    barrier: int | None

    def meet_on(self, square):
        if square in (0, self.goal):
            return "undo" if (square, self.own_meet.get(square)) == (0, "undo") else "share"
        return self.own_meet.get(square, self.meet)


def after_move(track, pawns, seat, start, roll):
    """Each seat's squares after a pawn moves, or None if it may not."""
    own = list(pawns[seat])
    own.remove(start)
    rivals = {other: squares for other, squares in pawns.items() if other != seat}

    def met(square):
        return any(square in squares for squares in rivals.values())

    def full(square):
        return square not in (0, track.goal) and own.count(square) >= (track.capacity or 99)

    def barred(square):
        many = any(squares.count(square) >= (track.barrier or 99) for squares in rivals.values())
        return many and square not in (0, track.goal)

    end = track.slides.get(start + roll, start + roll)
    if start + roll > track.goal or full(end) or any(map(barred, [*range(start + 1, start + roll + 1), end])):
        return None
    match track.meet_on(end) if met(end) else "share":
        case "block":
            return None
        case "undo":
            end = start
        case "capture" | "swap" as how:
            to = start if how == "swap" else 0
            rivals = {other: [to if at == end else at for at in squares] for other, squares in rivals.items()}
        case "back" | "skip" as how:
            onward = range(end - 1, -1, -1) if how == "back" else range(end + 1, track.goal + 1)
            free = (at for at in onward if not full(at) and not (met(at) and track.meet_on(at) != "share"))
            end = next(free, start)
    return {each: sorted(squares) for each, squares in {**rivals, seat: [*own, end]}.items()}
