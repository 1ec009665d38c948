"""A kit has every rule of its game. What a file says is read here from its TOML, and not through the kit's own code.

`MUTATIONS=100000 pytest tests/design/views/test_kit_complete.py` tries every change, in place of a sample.
"""

import os
from contextlib import suppress
from fnmatch import fnmatchcase
from random import Random

import pytest
from kits import GAMES
from mutations import described, mutated, mutations

import ludograph as lg
from ludograph.design.views.kit.kit import parts_of
from ludograph.design.views.kit.sheets import PAPERS
from ludograph.design.views.rules_sheet.sheet import rules_sheet
from ludograph.rules.documents import Document
from ludograph.rules.loading import from_document

SAMPLE = int(os.environ.get("MUTATIONS", "4"))  # for each game
NO_RULES = ["name", "variants*", "brief*", "strategies*", "metrics*", "groups*", "layout*", "*.pos*"]
NO_RULES += [f"rules.{key}*" for key in ("agents", "rotate", "seconds_per_turn", "standing", "full_model")]
NO_RULES += ["rules.longest_advance", "board.spare_bridges"]


def changed_games(game, count):
    """Up to so many, each with one value of the file changed. A change that breaks the file gives none."""
    contents = game.document.contents
    changes = [(path, value) for path, value in mutations(contents) if _is_rule(".".join(map(str, path)))]
    Random(0).shuffle(changes)
    for path, value in changes:
        with suppress(lg.LudographError):
            other = from_document(game.label, Document(game.document.name, mutated(contents, path, value)))
            if _substance(other) != _substance(game):
                count -= 1
                yield described(path, value), other
        if not count:
            return


def _is_rule(key):
    return not any(fnmatchcase(key, pattern) for pattern in NO_RULES)


def _substance(game):
    """What is left of a file once defaults are filled in and the board is built."""
    tables = game.file.model_dump(exclude={"board", "squares", "sites", "edits"}, warnings=False)
    return (tables, game.board.nodes, game.board.edges) if game.has_places else tables


def _printed(game):
    return [part.data for part in parts_of(game, PAPERS["a4"])]


@pytest.mark.parametrize("name", GAMES)
def test_changing_any_one_rule_changes_the_kit(name):
    game = GAMES[name]()
    sheet = rules_sheet(game)
    others = [(change, other) for change, other in changed_games(game, SAMPLE) if rules_sheet(other) == sheet]
    printed = others and _printed(game)
    assert [change for change, other in others if _printed(other) == printed] == []
