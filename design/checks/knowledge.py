"""Cards, hands and rules that make a poor knowledge game."""

from ludograph.boards.support.errors import called, listing
from ludograph.design.answers.check import Check
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.knowledge.strategies import HIGHER_ORDER


def look_over(game: KnowledgeGame) -> Check:
    game.check_playable()
    setup = game.setup
    hands = f"The hands have {listing(setup.hand_sizes, most=game.players)} cards"
    face_up = f", with {setup.face_up} face up" if setup.face_up else ""
    reach = (
        "Its full Kripke model fits, so every strategy and formula can be used."
        if game.fits_full_model
        else f"It is too large for a full Kripke model, which rules out {listing([*HIGHER_ORDER, 'nowin'])}."
    )
    structure = {"deals": setup.deal_count, "envelopes": setup.envelope_count, "hand_sizes": list(setup.hand_sizes)}
    return Check(
        game=game,
        parts={"card": len(setup.cards), "possible envelope": setup.envelope_count, "deal": setup.deal_count},
        all_clear="Every player holds a card, and every category hides one.",
        remarks=(f"{hands}{face_up}.", reach, *game.idle_rules),
        structure=structure | {"face_up": setup.face_up, "fits_full_model": game.fits_full_model},
        warnings=tuple(_warnings(game)),
    )


def _warnings(game: KnowledgeGame) -> list[str]:
    warnings = [
        f"The category {name} has only one card, so everyone knows that it is in the envelope."
        for name, cards in game.setup.categories.items()
        if len(cards) == 1
    ]
    if empty := [seat for seat, size in enumerate(game.setup.hand_sizes, 1) if not size]:
        warnings.append(f"No card is dealt to {called('seat', empty)}.")
    return warnings
