"""What the kit has to cut out, and what must be fetched from elsewhere."""

from collections import Counter
from collections.abc import Iterator

from ludograph.boards.support.errors import listing
from ludograph.design.views.kit.card_faces import faces_of
from ludograph.design.views.kit.tokens import Supplies, supplies_of
from ludograph.design.views.prose.blocks import Block, Section, Step, Table
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

_MOST_NAMED = 8


def box_blocks(game: Game) -> list[Block]:
    cut, fetch = [*_cards(game)], list[Step]()
    if isinstance(game, TrackGame | MapGame):
        supplies = supplies_of(game)
        cut += _cut_out(supplies)
        fetch += _fetched(game, supplies)
        is_stuck = supplies.dice.cubes or any(each.tokens and each.name == "Pawns" for each in supplies.lots)
    else:
        cut.append((game.players, "Notepads", "One for each player"))
        fetch += [Step("for the hidden cards", lead="An envelope"), Step("for each player", lead="A pencil")]
        is_stuck = False
    tools = "and tape or glue" if is_stuck or game.has_places else ""
    fetch.append(Step(f"{tools}. Card or thick paper makes the best parts.".removeprefix(". "), lead="Scissors,"))
    rows = [(f"{count:,}", what, more) for count, what, more in cut]
    return [
        *([Section("To cut out", [Table(["Count", "What", ""], rows)])] if rows else []),
        Section("To fetch", fetch),
    ]


def _cards(game: Game) -> Iterator[tuple[int, str, str]]:
    counts, owned = Counter[str](), set()
    for face, copies in faces_of(game):
        counts[face.deck] += copies
        owned |= {face.deck} if face.seat else set()
    for deck, count in counts.items():
        yield count, f"Cards: {deck}", f"{count // game.players:,} for each seat" if deck in owned else ""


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


def _fetched(game: TrackGame | MapGame, supplies: Supplies) -> Iterator[Step]:
    if dice := supplies.dice.fetched:
        yield Step(listing(f"{count} d{sides}" for sides, count in dice.items()) + ".", lead="Dice:")
    for each in (each for each in supplies.lots if not each.tokens):
        yield Step(f"{each.instead}. {each.use}".strip(), lead=f"{each.name}:")
    yield Step("and paper.", lead="A pencil")
