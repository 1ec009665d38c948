"""The few rules that stand under a picture of the board. They are the rule book's own, so the two cannot differ."""

from collections.abc import Iterator

from ludograph.design.views.prose.blocks import Block, Step
from ludograph.design.views.prose.grammar import capital, deck_named, quoted, series
from ludograph.design.views.rules_sheet import cards, endings, moving, setting_up, turns
from ludograph.design.views.rules_sheet.meeting import meeting
from ludograph.design.views.rules_sheet.reading import AnyReading, TrackReading, reading_of
from ludograph.design.views.rules_sheet.sheet import rules_of, rules_sheet
from ludograph.rules.game import Game
from ludograph.rules.knowledge.game import KnowledgeGame

_MOST_CARDS = 12  # different ones in a deck that is listed


def in_brief(game: Game) -> list[Step]:
    """The last step names all that is left to the rules sheet."""
    if isinstance(game, KnowledgeGame):
        return [block for section in rules_sheet(game) for block in section.blocks if isinstance(block, Step)]
    reading = reading_of(game)
    told = [*_main_rules(reading)]
    decks = [step for name in reading.file.decks if (step := _deck(reading, name))]
    left = [topic for title, blocks in rules_of(reading) if (topic := _left_of(title, [*blocks], told))]
    rest = f"is in the rules sheet that {quoted('ludograph print')} makes: {'; '.join(left)}."
    return [*told, *decks, Step(rest, lead="The rest")]


def _main_rules(game: AnyReading) -> Iterator[Step]:
    yield from setting_up.counters(game)
    if isinstance(game, TrackReading):
        topics = (turns.track_turn, turns.other_throws, turns.extra_throws, moving.entering, moving.forks)
        yield from (step for topic in (*topics, moving.finishing, meeting) for step in topic(game))
    else:
        yield from turns.map_turn(game)
    yield from endings.endings(game)
    yield from endings.scoring(game)


def _deck(game: AnyReading, name: str) -> Step | None:
    own = cards.cards_of(game, name)
    if not 0 < len(own) <= _MOST_CARDS:
        return None
    return Step(
        "", [cards.card_rule(game, card, cards.card_steps(game, card)) for card in own], f"{capital(deck_named(name))}."
    )


def _left_of(title: str, blocks: list[Block], told: list[Step]) -> str:
    """A section's name, with its topics if some of it is told."""
    left = [block for block in blocks if block not in told]
    if len(left) == len(blocks):
        return title.lower() if blocks else ""
    topics = dict.fromkeys(block.lead.rstrip(".,").lower() if isinstance(block, Step) else "more" for block in left)
    return f"{title.lower()} ({series(topics)})" if left else ""
