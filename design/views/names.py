"""What metrics are called in tables and sentences."""

import re

LENGTHS = {
    "length.mean": "Mean length",
    "length.sd": "Standard deviation",
    "length.min": "Shortest",
    "length.mode": "Most likely",
    "length.median": "Half end within",
    "length.q90": "90% end within",
    "length.q99": "99% end within",
    "turns.mean": "Mean turns of all players",
    "minutes.mean": "Mean minutes",
    "minutes.median": "Half end within, minutes",
    "minutes.q90": "90% end within, minutes",
    "minutes.q99": "99% end within, minutes",
}
MISHAPS = {"endless": "Never ends", "stalled": "Stalls", "capped": "Reaches the cap"}
TIES = {"draw": "Drawn", "win.shared": "The win is shared"}
PLAY = {
    "score.total": "All scores together",
    "score.best": "Best score",
    "score.margin": "Best score over second best",
    "legal_moves.mean": "Moves to choose from",
    "lead.changes": "Changes of leader",
    "lead.comebacks": "Won from behind",
    "skill.over_random": "Strong play beats random",
    "skill.depth": "Skill depth",
}
# The title and column of a table, the metrics in it, and their labels.
FAMILIES = [
    ("Agent", "A seat wins", r"agents\.(.*)\.win", r"\1"),
    ("Search", "Beats the next weaker", r"skill\.ladder\.(.*)", r"\1"),
    ("Score", "Mean", r"score\.([0-9]+)", r"Seat \1"),
    ("Action", "Uses in a game", r"actions\.(.*)", r"\1"),
    ("Ending", "Share of games", r"endings\.(.*)", r"\1"),
    ("Your metric", "Mean", r"own\.(.*)", r"\1"),
]


_OTHERS = {
    "win.any": "Won",
    "win.gap": "Gap between seats",
    "win.*": "Seats' shares of wins",
    "score.*": "Seats' scores",
    "long_run.*": "Shares of throws",
    "turn_end.*": "Shares of turn ends",
    "groups.*.revenue": "Revenue a throw",
    "groups.*.cost": "Cost",
    "groups.*.break_even": "Throws to break even",
}
_IN_SENTENCES = {
    "length.mean": "the mean length",
    "length.median": "the median length",
    "length.q90": "the length within which 90% end",
    "length.sd": "the standard deviation of the length",
    "turns.mean": "the mean of all players' turns",
    "score.total": "the total score",
    "win.any": "the chance of a win",
    "win.gap": "the gap between the seats",
    "win.*": "a seat's share of wins",
    "long_run.*": "a square's share of throws",
}


def label(metric: str) -> str:
    if seat := re.fullmatch(r"win\.([0-9]+)", metric):
        return f"Seat {seat[1]} wins"
    if net := re.fullmatch(r"groups\.\*\.net\.([0-9]+)", metric):
        return f"Net after {net[1]} throws"
    return (LENGTHS | MISHAPS | TIES | PLAY | _OTHERS).get(metric, metric)


def phrase(metric: str) -> str:
    if seat := re.fullmatch(r"win\.([0-9]+)", metric):
        return f"seat {seat[1]}'s share of wins"
    if square := re.fullmatch(r"long_run\.([^*]+)", metric):
        return f"the share of throws on square {square[1]}"
    return _IN_SENTENCES.get(metric, metric)
