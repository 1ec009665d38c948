"""A game in which players ask each other for cards, to learn which ones nobody holds."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_uppercase

from ludograph.boards.support.errors import LudographError, listing, under, unknown
from ludograph.rules.edits.applying import Rewrite
from ludograph.rules.edits.syntax import Edit, parse
from ludograph.rules.game import Change, Game
from ludograph.rules.knowledge.deals import Deals
from ludograph.rules.knowledge.kripke import MOST_WORLDS
from ludograph.rules.knowledge.schema import KnowledgeFile
from ludograph.rules.knowledge.setup import Setup, check_cards, hand_sizes
from ludograph.rules.knowledge.strategies import HIGHER_ORDER, read_strategy
from ludograph.rules.toml_text import inline


class KnowledgeGame(Game):
    schema = KnowledgeFile
    has_places = False  # its board is all its deals, which may be too many to make
    file: KnowledgeFile

    @cached_property
    def board(self) -> Deals:
        """The Kripke model before the first question. Seats are named A, B, C and so on."""
        return Deals.of(self.setup)

    @property
    def fits_full_model(self) -> bool:
        return self.setup.deal_count <= MOST_WORLDS

    @property
    def needs_full_model(self) -> list[str]:
        """The strategies and rules in use for which first-order knowledge is not enough."""
        rules = self.file.rules
        strategies = [word for word in HIGHER_ORDER if any(word in strategy for strategy in self.strategies)]
        return [*strategies, *(["nowin"] if rules.nowin else []), *(["full_model"] if rules.full_model else [])]

    @property
    def idle_rules(self) -> list[str]:
        """A warning for each rule or strategy that can make no difference."""
        rules, strategies = self.file.rules, self.strategies
        picky = listing(dict.fromkeys(each.answer for each in strategies if each.answer != "random"))
        reasons = {
            "No card lies face up, because the cards divide evenly among the players.": (
                rules.spare_cards == "face-up" and not self.setup.face_up
            ),
            "No agent is risky, so no accusation is wrong, and keeping them secret changes nothing.": (
                self.setup.secret_accusations and all(each.accuse != "risky" for each in strategies)
            ),
            f"With first-match nobody chooses what to show, so {picky} changes nothing.": (
                picky and self.setup.first_match
            ),
        }
        return [reason for reason, applies in reasons.items() if applies]

    def check_playable(self) -> None:
        if (needs := self.needs_full_model) and not self.fits_full_model:
            place = self.document.place(("rules", "agents" if needs[0] in HIGHER_ORDER else needs[0]))
            raise LudographError(
                f"{listing(needs)} need{'s' if len(needs) == 1 else ''} the full Kripke model, but this game has "
                f"{self.setup.deal_count:,} deals and the limit is {MOST_WORLDS:,}. It can be played on first-order "
                f"knowledge, which rules out {listing([*HIGHER_ORDER, 'nowin'])}: use the agents random and risky "
                "with nowin and full_model set to false, or use fewer cards.",
                place=f"{self.document.name} with {'; '.join(self.edits)}" if self.edits else place,
            )

    def _build(self, edits: Sequence[Edit | Rewrite]) -> None:
        if edits:
            remedy = "change its cards or rules, as in set cards.weapons=7 or set show=first-match"
            raise LudographError(f"a knowledge game has no squares or edges to edit; {remedy}.")
        cards, rules = self.file.cards, self.file.rules
        with under("cards"):
            check_cards(cards)
        with under("rules", "hand_sizes"):
            dealt = sum(map(len, cards.values())) - len(cards)
            sizes = hand_sizes(dealt, rules.players, rules.hand_sizes, face_up=rules.spare_cards == "face-up")
        with under("rules", "agents"):
            self.strategies = [read_strategy(agent) for agent in self.agents]
        self.setup = Setup(
            cards,
            tuple(ascii_uppercase[: rules.players]),
            sizes,
            first_match=rules.show == "first-match",
            shown_to_all=rules.shown_to == "all",
            nowin=rules.nowin,
            secret_accusations=rules.accusations == "secret",
        )

    def _make(self, changes: Sequence[Change]) -> None:
        """Categories are lists, so `delete card CATEGORY CARD` sets the list that is left."""
        done: list[Change] = []
        for change in changes:
            edit = parse(change.edit) if isinstance(change.edit, str) else None
            if edit and (edit.verb, edit.kind) == ("delete", "card"):
                super()._make(done)
                change = Change(self._without_card(*map(str, edit.places)))
            done.append(change)
        super()._make(done)

    def _without_card(self, category: str, card: str) -> str:
        if category not in self.file.cards:
            raise unknown("category", category, self.file.cards)
        if card not in (cards := self.file.cards[category]):
            raise unknown(f"card among the {category}:", card, cards)
        return f"set cards.{inline(category)}={inline([each for each in cards if each != card])}"
