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
    "findings.count": "Findings",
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
    "findings.count": "the number of findings to avoid",
    "length.mean": "the mean length",
    "length.median": "the median length",
    "length.q90": "the length within which 90% end",
    "length.q99": "the length within which 99% end",
    "length.min": "the shortest length",
    "length.mode": "the likeliest length",
    "minutes.mean": "the mean time in minutes",
    "minutes.median": "the median time in minutes",
    "minutes.q90": "the time in minutes within which 90% end",
    "minutes.q99": "the time in minutes within which 99% end",
    "lead.changes": "the number of changes of leader",
    "stalled": "the share of games that stall",
    "draw": "the share of draws",
    "win.shared": "the chance of a shared win",
    "length.sd": "the standard deviation of the length",
    "turns.mean": "the mean of all players' turns",
    "score.total": "the total score",
    "win.any": "the chance of a win",
    "win.gap": "the gap between the seats",
    "win.*": "a seat's share of wins",
    "groups.*.revenue": "a group's revenue",
    "long_run.*": "a square's share of throws",
}
_PHRASES = {
    r"win\.([0-9]+)": r"seat \1's share of wins",
    r"long_run\.([^*]+)": r"the share of throws on square \1",
    r"groups\.([^*]+)\.(revenue|cost)": r"the \2 of the group \1",
    r"groups\.([^*]+)\.break_even": r"the break-even of the group \1",
    r"groups\.([^*]+)\.net\.([0-9]+)": r"the net of the group \1 after \2 throws",
    r"agents\.([^*]+)\.win": r"a seat's share of wins with \1",
}


def label(metric: str) -> str:
    if seat := re.fullmatch(r"win\.([0-9]+)", metric):
        return f"Seat {seat[1]} wins"
    if agent := re.fullmatch(r"agents\.([^*]+)\.win", metric):
        return f"A seat wins with {agent[1]}"
    if net := re.fullmatch(r"groups\.\*\.net\.([0-9]+)", metric):
        return f"Net after {net[1]} throws"
    words = phrase(metric).removeprefix("the ")
    return (LENGTHS | MISHAPS | TIES | PLAY | _OTHERS).get(
        metric, metric if words == metric else words[0].upper() + words[1:]
    )


def phrase(metric: str) -> str:
    for pattern, words in _PHRASES.items():
        if found := re.fullmatch(pattern, metric):
            return found.expand(words)
    return _IN_SENTENCES.get(metric, metric)
