"""The game of tests/data/faults/traps-and-back.toml, by brute force from docs/meeting.md. A pawn is (square, held)."""

import numpy as np

GOAL, TRAPS, SLIDES, FACES, AGAIN = 6, (1, 4), {5: 0}, (1, 2, 3, -1), 2


def moves(mine, theirs, roll):
    """Each as both players' pawns, and whether it ends in a trap."""
    rivals_on = {square for square, _ in theirs} - {0, GOAL}
    for square, held in set(mine):
        if held or square == GOAL or not 0 <= square + roll <= GOAL:
            continue
        end = SLIDES.get(square + roll, square + roll)
        own, rivals = ([(at, was_held and at != end) for at, was_held in each] for each in (mine, theirs))
        own.remove((square, False))
        trapped = end in TRAPS and end not in rivals_on
        while end in rivals_on:
            end -= 1
        yield tuple(sorted([*own, (end, trapped)])), tuple(sorted(rivals)), trapped


def first_seat_wins(trap_ends_the_turn=True):
    waiting = ((0, False),) * 2
    numbers, steps, wins = {(waiting, waiting, 1): 0}, [], []
    queue = list(numbers)
    for number, (mine, theirs, seat) in enumerate(queue):
        wins.append(0)
        for roll in FACES:
            found = list(moves(mine, theirs, roll)) or [(mine, theirs, False)]
            for own, rivals, trapped in found:
                chance = 1 / len(FACES) / len(found)
                if all(square == GOAL for square, _ in own):
                    wins[number] += chance if seat == 1 else 0
                    continue
                goes_on = roll == AGAIN and not (trapped and trap_ends_the_turn)
                after = (own, rivals, seat) if goes_on else (rivals, own, 3 - seat)
                if after not in numbers:
                    numbers[after] = len(queue)
                    queue.append(after)
                steps.append((number, numbers[after], chance))
    sources, targets, chances = map(np.array, zip(*steps, strict=True))
    values = np.zeros(len(queue))
    for _ in range(2000):
        values = wins + np.bincount(sources, chances * values[targets], len(queue))
    return values[0]
