"""What the kit has to cut out, and what must be fetched from elsewhere."""

from collections.abc import Iterator

from ludograph.boards.support.errors import listing
from ludograph.design.views.kit.card_faces import deck_sizes
from ludograph.design.views.kit.tokens import Supplies, supplies_of
from ludograph.design.views.prose.blocks import Block, Section, Step, Table
from ludograph.design.views.prose.grammar import spoken
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

_MOST_NAMED = 8


def box_blocks(game: Game) -> list[Block]:
    cut = [*_cards(game)]
    if isinstance(game, TrackGame | MapGame):
        cut += _cut_out(supplies_of(game))
        fetch = [*_fetched(supplies_of(game)), Step("and paper.", lead="A pencil")]
        fetch.append(Step("and tape or glue.", lead="Scissors"))
    else:
        cut.append((game.players, "Notepads", "One for each player"))
        fetch = [Step("for the hidden cards.", lead="An envelope"), Step("for each player.", lead="A pencil")]
        fetch.append(Step("to cut the cards.", lead="Scissors"))
    if deck_sizes(game):
        fetch.append(Step("or opaque sleeves, so that no card shows through its back.", lead="Thick paper"))
    table = Table(["What", "How many", "Note"], [(what, f"{count:,}", note) for count, what, note in cut])
    return [*([Section("To cut out", [table])] if cut else []), Section("To fetch", fetch)]


def _cards(game: Game) -> Iterator[tuple[int, str, str]]:
    for deck, size in deck_sizes(game).items():
        is_owned = isinstance(game, TrackGame | MapGame) and game.file.decks[deck].of == "player"
        yield size, f"Cards: {spoken(deck)}", f"{size // game.players:,} for each seat" if is_owned else ""


def _cut_out(supplies: Supplies) -> Iterator[tuple[int, str, str]]:
    lots, mats, registers, screens, dice = supplies
    yield from ((each.size, each.name, f"Or use {each.instead}") for each in lots if each.tokens)
    if mats:
        names = dict.fromkeys(track.name for mat in mats for track in mat.tracks)
        yield len(mats), "Mats", f"For {listing(names, _MOST_NAMED)}"
    if registers:
        yield len(registers), "Tables to write in", f"For {listing((each.name for each in registers), _MOST_NAMED)}"
    if screens:
        yield len(screens), "Screens", "For secret counters"
    if dice.cubes:
        names = dict.fromkeys(cube.name for cube in dice.cubes)
        yield sum(cube.copies for cube in dice.cubes), "Dice to fold", f"For {listing(names, _MOST_NAMED)}"
    if dice.readings:
        names = dict.fromkeys(each.name for each in dice.readings)
        yield len(dice.readings), "Tables that read a die", f"For {listing(names, _MOST_NAMED)}"


def _fetched(supplies: Supplies) -> Iterator[Step]:
    if dice := supplies.dice.fetched:
        yield Step(listing(f"{count} d{sides}" for sides, count in dice.items()) + ".", lead="Dice:")
    for each in (each for each in supplies.lots if not each.tokens):
        yield Step(f"{each.instead}. {each.use}".strip(), lead=f"{each.name}:")
