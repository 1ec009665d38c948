"""Games with known dice, with a page and without."""

from contextlib import ExitStack, closing
from itertools import count

import pytest
from playing import Player, Room

from ludograph.design.studio.figuring import Figuring
from ludograph.design.studio.play import room


@pytest.fixture
def known_dice(monkeypatch):
    monkeypatch.setattr(room, "fresh_seed", count(71_500_000_001).__next__)


@pytest.fixture
def sit(known_dice, warm_workers):
    with ExitStack() as stack:

        def sit_down(game):
            stack.enter_context(closing((table := Room(game)).room))
            return table

        yield sit_down


@pytest.fixture
def player(studio, known_dice, monkeypatch):
    """The other tabs' figures would compile and simulate each game beside its play."""
    monkeypatch.setattr(Figuring, "follow", lambda *_: None)
    return lambda game, **options: Player(studio(game, **options))
