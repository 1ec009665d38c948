"""The log of a real game, as it is typed at the table."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, shown, under
from ludograph.rules.documents import Document
from ludograph.rules.knowledge.cardsets import Cards, cardset
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.knowledge.names import find
from ludograph.rules.knowledge.schema import Categories, HandSizes
from ludograph.rules.knowledge.setup import Setup, Turn, check_cards, check_players, hand_sizes
from ludograph.rules.loading import FIRST_GAMES, load
from ludograph.rules.schema import FileTable, check_format


def _no_cards_if_true(value: Any) -> Any:
    return [] if value is True else None if value is False else value


class TurnTable(FileTable):
    by: str
    asks: list[str] | None = None
    shown_by: str | None = None
    card: str | None = None
    wrong_accusation: Annotated[list[str] | None, BeforeValidator(_no_cards_if_true)] = None


class LogFile(FileTable):
    format: Literal[1]
    game: str
    edits: list[str] = []  # noqa: RUF012 - pydantic copies it
    cards: Categories | None = None
    players: list[str]
    hand_sizes: HandSizes = None
    me: str | None = None
    hand: list[str] | None = None
    face_up: list[str] | None = None
    turns: tuple[TurnTable, ...] = ()


@dataclass(frozen=True)
class Log:
    document: Document
    game: KnowledgeGame
    setup: Setup
    me: int | None
    seen: dict[int, Cards]  # by owner: the hands that are seen from the start
    turns: tuple[Turn, ...]


def read_log(path: str | os.PathLike[str], after: int | None = None) -> Log:
    if not isinstance(path, str | os.PathLike):
        raise LudographError(f"expected the path of a log, not {type(path).__name__}.")
    document = Document.read(Path(path), os.fspath(path))
    try:
        check_format(document.contents)
        if "kind" in document.contents:
            raise LudographError("this is a game file, not a log; docs/knowledge.md shows how to write one.", ("kind",))
        file = LogFile.read(document.contents, {})
        limits.check_range("after", after, 0, len(file.turns))
        game = _game(file, Path(path).parent)
        setup = _setup(file, game)
        with under("me"):
            me = None if file.me is None else find("player", file.me, setup.players)
        return Log(document, game, setup, me, _seen(file, setup, me), _turns(file.turns[:after], setup))
    except LudographError as error:
        raise document.placed(error) from None


def _game(file: LogFile, folder: Path) -> KnowledgeGame:
    """A game file is looked for beside the log."""
    name = file.game.strip()
    stem, at, variants = name.partition("@")
    if stem.lower() in FIRST_GAMES:
        name = stem.lower() + at + variants
    elif any(os.path.isfile(folder / f"{each}{end}") for each in (name, stem) for end in ("", ".toml")):  # noqa: PTH113
        name = os.path.join(folder, name)  # noqa: PTH118 - it keeps a leading ./
    key = "game"
    try:
        game = load(name)
        key = "edits"
        game = game.edit(*file.edits)
    except LudographError as error:
        raise LudographError(str(error), (key,)) from None
    if not isinstance(game, KnowledgeGame):
        raise LudographError(f"{game.label} is a {game.kind} game; a log needs a knowledge game.", ("game",))
    return game


def _setup(file: LogFile, game: KnowledgeGame) -> Setup:
    given_cards, rules = file.cards or {}, game.file.rules
    cards = {**game.file.cards, **given_cards} if given_cards.keys() < game.file.cards.keys() else given_cards
    players = tuple(player.strip() for player in file.players)
    with under("cards"):
        check_cards(cards)
    with under("players"):
        check_players(players)
    with under("hand_sizes"):
        given = rules.hand_sizes if file.hand_sizes is None else file.hand_sizes
        dealt = sum(map(len, cards.values())) - len(cards) - len(file.face_up or ())
        face_up = file.face_up is None and rules.spare_cards == "face-up"
        sizes = hand_sizes(max(dealt, 0), len(players), given, face_up=face_up)
    return replace(game.setup, categories=cards, players=players, hand_sizes=sizes)


def _seen(file: LogFile, setup: Setup, me: int | None) -> dict[int, Cards]:
    seen = {}
    if me is None and file.hand is not None:
        raise LudographError('whose hand is this? Add me = "NAME", or leave the hand out to be a spectator.', ("hand",))
    if me is not None:
        with under("me" if file.hand is None else "hand"):
            seen[me] = cardset(_cards(file.hand or [], setup))
            if (count := seen[me].bit_count()) != setup.hand_sizes[me]:
                raise LudographError(
                    f"{setup.players[me]} is dealt {setup.hand_sizes[me]} cards, but the hand lists {count}; "
                    "list them all in `hand`, or give each seat's number in `hand_sizes`."
                )
    if setup.face_up or file.face_up:
        with under("face_up"):
            face_up = seen[len(setup.owners) - 1] = cardset(_cards(file.face_up or [], setup))
            if face_up.bit_count() != setup.face_up:
                raise LudographError(f"{setup.face_up} cards lie face up in this game; list them in `face_up`.")
            if me is not None and (both := face_up & seen[me]):
                raise LudographError(f"{listing(setup.named(both))} cannot be both face up and in the hand.")
    return seen


def _turns(tables: Sequence[TurnTable], setup: Setup) -> tuple[Turn, ...]:
    turns: list[Turn] = []
    out: dict[int, int] = {}
    for number, table in enumerate(tables, 1):
        try:
            turn = _turn(table, setup)
            if turn.by in out:
                player = setup.players[turn.by]
                raise LudographError(f"{player} plays, but is out since turn {out[turn.by]}; check `by`.", ("by",))
        except LudographError as error:
            raise LudographError(f"in turn {number}, {error.message}", ("turns", number - 1, *error.path)) from None
        if turn.wrong_accusation is not None:
            out[turn.by] = number
        turns.append(turn)
    return tuple(turns)


def _turn(table: TurnTable, setup: Setup) -> Turn:
    with under("by"):
        turn = Turn(find("player", table.by, setup.players))
    if table.asks is None and (table.wrong_accusation is None or table.shown_by is not None):
        raise LudographError("nothing is asked; add `asks`, with one card of each category.")
    if table.asks is not None:
        with under("asks"):
            turn = turn._replace(asks=_one_of_each(table.asks, setup))
    if table.shown_by is not None:
        with under("shown_by"):
            turn = turn._replace(shown_by=_shower(table.shown_by, turn.by, setup))
    if table.card is not None:
        with under("card"):
            if turn.shown_by is None:
                raise LudographError(f"{shown(table.card)} is shown, but by whom? Add `shown_by`.")
            turn = turn._replace(card=_shown_card(table.card, turn.asks, setup))
    if table.wrong_accusation is not None:
        with under("wrong_accusation"):
            named = _one_of_each(table.wrong_accusation, setup) if table.wrong_accusation else ()
            turn = turn._replace(wrong_accusation=cardset(named))
    return turn


def _shower(typed: str, asker: int, setup: Setup) -> int:
    try:
        seat = find("player", typed, setup.players)
    except LudographError as error:
        raise LudographError(f"{error.message} Leave `shown_by` out if nobody could answer.") from None
    if seat == asker:
        raise LudographError(f"{setup.players[seat]} both asks and answers; check `by` and `shown_by`.")
    return seat


def _shown_card(typed: str, asks: Sequence[int], setup: Setup) -> int:
    """A name that fits several cards is clear if only one of them was asked for."""
    asked = [setup.cards[card] for card in asks]
    try:
        card = setup.card(typed)
    except LudographError:
        return asks[find("card", typed, asked)]
    if card not in asks:
        raise LudographError(
            f"{setup.cards[card]} is shown, but the question was {listing(asked)}; correct one of them."
        )
    return card


def _cards(typed: Sequence[str], setup: Setup) -> list[int]:
    cards: list[int] = []
    for at, name in enumerate(typed):
        with under(at):
            if (card := setup.card(name)) in cards:
                raise LudographError(f"{setup.cards[card]} is listed twice; name each card once.")
            cards.append(card)
    return cards


def _one_of_each(typed: Sequence[str], setup: Setup) -> tuple[int, ...]:
    cards = _cards(typed, setup)
    for category, members in zip(setup.categories, setup.category_sets, strict=True):
        if len(named := setup.named(members & cardset(cards))) != 1:
            fault = f"{listing(named)} are all {category}" if named else f"none of the {category} is named"
            raise LudographError(f"{fault}; name one card of each category.")
    return tuple(cards)
