"""The keys of a knowledge game's file."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationInfo

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, under
from ludograph.rules.expressions import whole
from ludograph.rules.knowledge.setup import MOST_CARDS, MOST_CATEGORIES, MOST_PLAYERS
from ludograph.rules.schema import Flag, GameFile, Seating, Whole


def _read_cards(table: object, info: ValidationInfo) -> object:
    """A number in place of a category's list makes names: weapons = 3 is w1, w2 and w3."""
    if not isinstance(table, Mapping):
        return table
    limits.within(len(table), MOST_CATEGORIES, "categories")
    initials = [category[:1].lower() for category in table]
    found = dict(table)
    for (category, cards), initial in zip(table.items(), initials, strict=True):
        if not isinstance(cards, list):
            with under(category):
                try:
                    count = whole(cards, info.context or {})
                except LudographError:
                    remedy = 'give a number of cards, or their names like ["rope", "knife"]'
                    raise LudographError(f"{category} is {shown(cards)}; {remedy}.") from None
                limits.check_range(category, count, 1, MOST_CARDS)
            stem = initial if initials.count(initial) == 1 else category
            found[category] = [f"{stem}{number}" for number in range(1, count + 1)]
    return found


Categories = Annotated[
    dict[str, list[str]], BeforeValidator(_read_cards, json_schema_input_type=dict[str, list[str] | int | str])
]
HandSizes = list[Annotated[Whole, Field(ge=0)]] | None


class KnowledgeRules(Seating):
    players: Annotated[Whole, Field(ge=2, le=MOST_PLAYERS)] = 3
    hand_sizes: HandSizes = None
    show: Literal["any-match", "first-match"] = "any-match"
    shown_to: Literal["asker", "all"] = "asker"
    nowin: Flag = False
    spare_cards: Literal["dealt", "face-up"] = "dealt"
    accusations: Literal["spoken", "secret"] = "spoken"
    full_model: Flag = False


class KnowledgeFile(GameFile):
    cards: Categories
    rules: KnowledgeRules = Field(default_factory=KnowledgeRules)
