"""The designer's actions."""

from collections.abc import Iterator

from ludograph.design.views.prose.blocks import Block, Step
from ludograph.design.views.prose.grammar import capital, quoted, seats_named, spoken
from ludograph.design.views.rules_sheet.reading import AnyReading, TrackReading
from ludograph.design.views.rules_sheet.wording import joined, one_of, own_words, rule
from ludograph.rules.engine.schema import ActionTable
from ludograph.rules.engine.words import questions


def actions(game: AnyReading) -> Iterator[Block]:
    for name, action in game.file.actions.items():
        yield rule(f"{capital(spoken(name))}.", own_words(action.about), _parts(game, name, action))
    if any(action.choose.strip() for action in game.file.actions.values()):
        yield "You cannot take an action for which there is nothing to choose."
    if game.uses(questions.ask):
        yield joined(
            "When a rule asks a player something, it waits for the answer, and then goes on.",
            any(action.follow_up for action in game.file.actions.values())
            and "In an action that is taken out of turn, \u201cyou\u201d is the player who takes it.",
            game.book and game.book.state.action_points and "An action that is taken out of turn costs no points.",
        )
    if isinstance(game, TrackReading) and any(action.moves for action in game.file.actions.values()):
        yield joined(
            "You may take an action that moves a pawn even if that move cannot be made.",
            game.rules.pawns > 1 and "You choose the pawn, among those that can make the move.",
        )


def _parts(game: AnyReading, name: str, action: ActionTable) -> Iterator[Step]:
    words = game.speaker.action(name)
    phases = one_of(quoted(spoken(each)) for each in action.phase or ())
    limits = [
        *(["when a rule calls for it"] if action.follow_up else []),
        *([] if action.phase is None else [f"in the phase {phases}" if phases else "in no phase"]),
        *([] if action.seats is None else [f"for {seats_named(action.seats) if action.seats else 'no seat'}"]),
    ]
    if limits:
        yield Step(f"Only {', and only '.join(limits)}.")
    if words.choices[1:]:
        yield Step("Choose one of each:", [Step(f"{capital(each)}.") for each in words.choices])
    elif words.choices:
        yield Step(f"Choose {words.choices[0]}.")
    if len(words.needs) > 1:
        yield Step("Only if all of this holds:", words.needs)
    elif words.condition:
        yield Step(f"Only if {words.condition}.")
    if words.cost:
        yield Step(
            f"Costs {words.cost} action point{'' if words.cost == '1' else 's'}."
            if words.cost.isdigit()
            else f"Costs, in action points, {words.cost}."
        )
    if action.dice is not None:
        replaces = "" if game.rules.roll in (None, False) else " from here on, in place of the earlier throw"
        yield Step(f"Throw {game.dice(action.dice)}. That is the roll{replaces}.")
    yield from words.steps or [Step("Nothing else happens.")]
    if words.wins:
        yield Step(f"Then you win at once if {words.wins}.")
