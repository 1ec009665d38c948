"""What the tests of knowledge games share."""

import json
import tempfile
from itertools import combinations, product
from pathlib import Path

import numpy as np
import tomlkit
from helpers import ROOT

import ludograph as lg

SCENARIOS = json.loads((ROOT / "tests" / "data" / "cluedo.json").read_text())
EXAMPLES = ROOT / "examples"


def by_id(section):
    return {each["id"]: each for each in SCENARIOS[section]}


def formula_text(formula):
    """From the nested lists of the scenarios."""
    word, *parts = formula
    match word:
        case "has":
            return f"has({parts[0]}, {parts[1]})"
        case "is":
            return f"({parts[0]} == {parts[1]})"
        case "not":
            return f"(not {formula_text(parts[0])})"
        case "and" | "or":
            return "(" + f" {word} ".join(map(formula_text, parts)) + ")"
        case "implies":
            return f"implies({', '.join(map(formula_text, parts))})"
        case "K" | "M":
            return f"{'knows' if word == 'K' else 'possible'}({parts[0]}, {formula_text(parts[1])})"
        case "C":
            return f"common([{', '.join(parts[0])}], {formula_text(parts[1])})"
        case "knows_value":
            return f"knows_value({parts[0]}, {', '.join(parts[1])})"
    return f"{word}({parts[0]})"


def knowledge_game(cards, **rules):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tiny.toml"
        contents = {"format": 1, "name": "Tiny", "kind": "knowledge", "cards": cards, "rules": rules}
        path.write_text(tomlkit.dumps(contents), encoding="utf-8")
        return lg.load(path)


def write_log(path, turns=(), **keys):
    """A key whose value is None is left out."""

    def present(table):
        return {key: value for key, value in table.items() if value is not None}

    contents = present({"format": 1, "game": "cluedo", **keys}) | {"turns": [present(turn) for turn in turns]}
    path.write_text(tomlkit.dumps(contents), encoding="utf-8")
    return path


def scenario_log(path, scenario):
    game = scenario["game"]
    turns = [{"by": t["by"], "asks": t["cards"], "shown_by": t["refuter"], "card": t["shown"]} for t in scenario["log"]]
    return write_log(
        path,
        turns,
        game="cluedo" if len(game["categories"]) == 3 else "cluedo-small",
        players=list(game["hand_sizes"]),
        me=scenario["viewer"],
        hand=scenario["hand"] or None,
    )


def every_deal(categories, sizes):
    """By brute force: each a dict from owner to a set of names."""

    def split(cards, owners):
        if not owners:
            yield {}
            return
        for hand in combinations(sorted(cards), sizes[owners[0]]):
            for rest in split(cards - set(hand), owners[1:]):
                yield {owners[0]: set(hand), **rest}

    cards = {card for category in categories for card in category}
    for envelope in product(*categories):
        for hands in split(cards - set(envelope), list(sizes)):
            yield hands | {"envelope": set(envelope)}


def records(game, count, seed=0):
    from ludograph.analysis.knowledge.playing import Dealer

    dealer = Dealer(game, 100)
    return [dealer.record(dealer.deal(seed, np.array([number]))) for number in range(count)]


def seen_by(setup, seat, turns):
    """The turns without the cards and accusations that this player did not see."""
    return [
        turn._replace(
            card=turn.card if seat in (turn.by, turn.shown_by) or setup.shown_to_all else None,
            wrong_accusation=0
            if turn.wrong_accusation and setup.secret_accusations and seat != turn.by
            else turn.wrong_accusation,
        )
        for turn in turns
    ]
