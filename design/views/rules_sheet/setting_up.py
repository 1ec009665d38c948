"""Who plays, and what stands where before the first turn."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ludograph.boards.board import as_node
from ludograph.boards.support.errors import LudographError, counted
from ludograph.design.views.prose.blocks import Step, lines_of
from ludograph.design.views.prose.grammar import addresses_you, capital, figure, quoted, seats_named, series, spoken
from ludograph.design.views.rules_sheet.reading import AnyReading, MapReading, TrackReading
from ludograph.design.views.rules_sheet.wording import by_seat, grouped, joined, rule, value_named
from ludograph.rules.engine.counters import Cell
from ludograph.rules.engine.schema import CounterTable, Hidable
from ludograph.rules.engine.words import players
from ludograph.rules.schema import read_name


def who_plays(game: AnyReading) -> str:
    least, most = game.rules.for_players or (game.players, game.players)
    together = ", who win or lose together" if game.rules.cooperative and game.players > 1 else ""
    others = f"The game takes {least} {'or' if most == least + 1 else 'to'} {most}." if least < most else ""
    subject = "The game" if game.rules.for_players and not others else "This kit"
    return joined(f"{subject} is for {counted(game.players, 'player')}{together}.", others)


def turn_order(game: AnyReading) -> Iterator[Step]:
    if game.most_players == 1:
        return
    first = game.rules.first if isinstance(game, MapReading) else 1
    first = game.arranged.get("seat", first)
    unless = ", unless a rule says who goes next" if game.uses(players.next_turn) else ""
    has_rounds = any(each.rounds for each in game.file.phases.values())
    has_rounds |= game.uses(players.round_number, players.finish_round)
    text = joined(
        f"Number the seats round the table. Seat {first} starts, and turns go by seat{unless}.",
        has_rounds and "A round is as many turns as there are seats.",
    )
    yield Step(text, lead="Seats.")


def track_pawns(game: TrackReading) -> Iterator[Step]:
    pawns = "one pawn" if game.rules.pawns == 1 else f"{game.rules.pawns} pawns"
    starts = by_seat([game.squares([start]) for start in game.starts])
    effects = (game.effects.get(start) for start in game.starts)
    held = any(effect and (effect.hold or effect.trap) for effect in effects)
    yield Step(
        joined(
            f"Each player puts {pawns} on {'the' if len({*game.starts}) == 1 else 'their'} start: {starts}.",
            held and "Where a start holds pawns, they begin the game held.",
        ),
        lead="Pawns.",
    )


def map_pawns(game: MapReading) -> Iterator[Step]:
    if count := game.file.pieces.pawns:
        written = game.file.pieces.start
        starts = written[: game.most_players] if isinstance(written, list) else [written]
        sites = [series(_place(game, name) for name in (own if isinstance(own, list) else [own])) for own in starts]
        pawns = "one pawn" if count == 1 else f"{count} pawns"
        yield Step(f"Each player puts {pawns} on {by_seat(sites)}.", lead="Pawns.")


def counters(game: AnyReading) -> Iterator[Step]:
    if game.file.counters:
        each = [_counter(game, name, table) for name, table in game.file.counters.items()]
        bounded = any(table.holds == "number" for table in game.file.counters.values())
        yield Step("A change that would take one past a limit stops at it." if bounded else "", each, "Counters.")


def _counter(game: AnyReading, name: str, table: CounterTable) -> Step:
    assert game.book
    cells = [cell for cell in game.book.lexicon.counters.cells if cell.name == name]
    starts = grouped((cell.kind, by_seat([*_starts(game, cell)])) for cell in cells)
    start = "; ".join(f"{value} for {series(kinds)}" if len(starts) > 1 else value for value, kinds in starts.items())
    on_edges, board = table.of in ("bridge", "lane"), game.game.board
    if table.of not in ("game", "player") and name in (board.edge_keys if on_edges else board.node_keys):
        start += f", unless the table of {'bridge' if on_edges else game.noun}s gives a value"
    holders = [] if table.of == "game" else [f"each {table.of}"]
    holders += [f"each of {series(table.by)}"] if table.by else []
    what = {
        "number": f"number from {figure(table.min)} to {figure(table.max)}",
        "flag": "mark, yes or no,",
        "text": "word",
    }
    whose = ", and for ".join(holders) or "the whole game"
    text = f"A {what.get(table.holds, table.holds)} for {whose}. It starts at {start}."
    return Step(joined(text, table.hidden and who_sees(table, "it")), lead=f"{capital(spoken(name))}.")


def _starts(game: AnyReading, cell: Cell) -> Iterator[str]:
    """By seat, for as many as may play and have one."""
    assert game.book
    read, table = game.book.lexicon.counters, cell.table
    for seat in range(1, game.most_players + 1) if table.of == "player" else [0]:
        with suppress(LudographError):
            value = read.first_value(cell, {}, seat).value
            if table.holds in ("site", "square"):
                yield next((game.places([node]) for node, place in read.places.items() if place == value), "nowhere")
            elif table.holds == "player":
                yield f"seat {value}" if value else "nobody"
            elif table.holds == "number":
                yield figure(value)
            else:
                yield value_named(bool(value)) if table.holds == "flag" else quoted(value or "")


def who_sees(table: Hidable, what: str) -> str:
    if isinstance(table.seen_by, tuple):
        return f"Only {seats_named(sorted({*table.seen_by}))} may look at {what}."
    viewers = {"all": "Everybody", "nobody": "Nobody", "owner": "Only its owner", "others": "All but its owner"}
    return f"{viewers[table.seen_by]} may look at {what}."


def secrets(game: AnyReading) -> Iterator[Step]:
    """A deck that lies face down needs no such rule."""
    decks = [deck for deck in game.file.decks.values() if deck.seen_by != "nobody"]
    has_cards = any(each.hidden for each in (*game.file.zones.values(), *decks))
    has_counters = any(each.hidden for each in game.file.counters.values())
    if has_cards or has_counters:
        text = joined(
            has_cards and "A card that is dealt or moved is seen only by those who may look at its old or new place.",
            has_counters and "A value for a secret counter is chosen in secret, so write it down.",
            "If a rule asks you something, you may see any card or choice that it has named and has yet to use.",
        )
        yield Step(text, lead="Secrets.")


def last_steps(game: AnyReading) -> Iterator[Step]:
    """A position that was arranged takes the place of the file's `set_up`."""
    if game.game.arrangement:
        if changes := [*_arranged(game, game.arranged)]:
            yield Step("This game starts from a position of its own, so change the following:", changes, "Position.")
    elif game.rules.set_up:
        steps = game.speaker.steps(game.rules.set_up)
        is_personal = game.most_players > 1 and addresses_you(lines_of(steps))
        yield rule("Before the first turn.", "The player who starts does this:" if is_personal else "", steps)


def _arranged(game: AnyReading, parts: Mapping[str, Any]) -> Iterator[Step]:
    for seat, places in parts.get("pawns", {}).items():
        names = places if isinstance(places, list) else [places]
        yield Step(
            f"Seat {seat} has its {'pawns' if names[1:] else 'pawn'} on {series(_place(game, n) for n in names)}."
        )
    if "pawns" in parts and isinstance(game, TrackReading) and game.holds_pawns:
        yield Step("A pawn that is put on a square which holds or traps pawns begins the game held.")
    if "pieces" in parts:
        yield Step(
            "Return all pieces on the board to the supplies, and take any that are named here from the supplies."
        )
    for slot, written in parts.get("pieces", {}).items():
        seat, height, *kind = written if isinstance(written, tuple) and len(written) > 1 else (written, 1)
        yield Step(f"On {_holder(game, slot)}, seat {seat} has {counted(height, joined(*kind, 'piece'))}.")
    for ends, seat in parts.get("claims", {}).items():
        yield Step(f"Seat {seat} owns {_holder(game, ends)}.")
    for name, written in parts.get("counters", {}).items():
        table = game.file.counters[name]
        for holder, value in _by_holder(game, table.of, written):
            said = f"seat {value}" if table.holds == "player" and value else value_named(value)
            yield Step(f"{capital(spoken(name))}{holder}: {said}.")
    for name, written in parts.get("cards", {}).items():
        zone = game.file.zones.get(name) or game.file.decks[name.removesuffix(".discards")]
        rest = " Discard its other cards." if name in game.file.decks else ""
        for holder, cards in _by_holder(game, zone.of, written):
            held = series(map(spoken, cards)) or "no cards"
            yield Step(f"{capital(spoken(name).replace('.', ' '))}{holder}: {held}, taken from the decks.{rest}")
    if out := parts.get("out"):
        yield Step(f"Out of the game: {seats_named(out if isinstance(out, list | tuple) else [out])}.")


def _by_holder(game: AnyReading, of: str, written: Any) -> list[tuple[str, Any]]:
    if of == "game":
        return [("", written)]
    return [(f" of {f'seat {key}' if of == 'player' else _holder(game, key)}", each) for key, each in written.items()]


def _holder(game: AnyReading, written: Any) -> str:
    """A place, a slot such as "5:red", or a bridge by its ends."""
    if isinstance(written, tuple):
        number = f" (no. {written[2]})" if written[2:] else ""
        return f"the bridge {_place(game, written[0])} \u2013 {_place(game, written[1])}{number}"
    site, _, layer = str(written).rpartition(":")
    if isinstance(game, MapReading) and as_node(site) in game.atlas.sites:
        return f"{_place(game, site)} ({game.layers[int(layer)] if layer.isdigit() else layer})"
    return _place(game, written)


def _place(game: AnyReading, written: object) -> str:
    return game.place(read_name(written, game.game.parameters))
