"""The rules of a knowledge game."""

from ludograph.boards.support.errors import counted
from ludograph.design.views.prose.blocks import Block, Step, Table
from ludograph.design.views.prose.grammar import capital, series, spoken
from ludograph.design.views.rules_sheet.wording import by_seat, joined
from ludograph.rules.knowledge.game import KnowledgeGame


def knowledge_rules(game: KnowledgeGame) -> list[tuple[str, list[Block]]]:
    """Each section's title and blocks."""
    setup, kinds = game.setup, series(map(spoken, game.setup.categories))
    hands = by_seat([counted(size, "card") for size in setup.hand_sizes])
    spare = setup.face_up and f"Lay the {counted(setup.face_up, 'card')} left over face up for all to see."
    shown = "the first of them that was named" if setup.first_match else "one of them, of their choice,"
    viewers = "to everybody" if setup.shown_to_all else "to you alone. The others see only that a card was shown"
    order = ", in the order of the list of cards" if setup.first_match else ""
    heard = "Write down, for nobody else to see," if setup.secret_accusations else "Say aloud"
    turn = [
        Step(f"Name one card of each kind{order}. You may name any cards, even your own.", lead="Ask."),
        Step(
            "The other players answer by seat, from the one after you. Whoever holds none of those cards says so. The "
            f"first who holds any must show {shown} {viewers}. Nobody answers after that.",
            lead="Answer.",
        ),
        Step(f"You may then accuse. {heard} one card of each kind, and look into the envelope alone.", lead="Accuse."),
    ]
    if setup.nowin:
        text = (
            "If you know what is in the envelope, you must accuse. So a turn without a win tells all that you did not."
        )
        turn.append(Step(text, lead="No waiting."))
    cards = [[capital(spoken(kind)), ", ".join(map(spoken, own))] for kind, own in setup.categories.items()]
    return [
        (
            "Setting up",
            [
                Step(f"Put one card of each kind ({kinds}) into it, at random and unseen.", lead="The envelope."),
                Step(
                    joined(f"Shuffle the rest together, and deal each player a secret hand of {hands}.", spare),
                    lead="Hands.",
                ),
                Step("Number the seats round the table. Seat 1 starts, and turns go by seat.", lead="Seats."),
            ],
        ),
        ("A turn", [*turn]),
        (
            "The end",
            [
                Step("If your accusation names just the cards in the envelope, you win.", lead="Right."),
                Step(
                    "Otherwise put the cards back unseen by the others. You take no more turns, but you still answer. "
                    "If all players have accused wrongly, nobody wins.",
                    lead="Wrong.",
                ),
            ],
        ),
        ("Cards", [Table(["Kind", "Cards"], cards)]),
    ]
