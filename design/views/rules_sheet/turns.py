"""What a turn is made of."""

from collections.abc import Iterator

from ludograph.boards.support.errors import counted
from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.prose.grammar import deck_named, ordinal, quoted, series, spoken, times
from ludograph.design.views.rules_sheet.reading import AnyReading, MapReading, TrackReading
from ludograph.design.views.rules_sheet.wording import joined, one_of, rule
from ludograph.rules.engine.agenda import FIRST_OFFER
from ludograph.rules.engine.words import players
from ludograph.rules.language.terms import NUMBER, Constant
from ludograph.rules.track.outcomes import Outcome
from ludograph.rules.track.schema import OrderTable

_REST_OF_THE_CARD = "If a card's move cannot be made, the rest of it still applies."
_THE_MOVE = Constant(NUMBER, FIRST_OFFER)  # as `again("move")` has it


def phases(game: AnyReading) -> Iterator[Step]:
    names, steps = [*game.file.phases], []
    for at, (name, phase) in enumerate(game.file.phases.items(), 1):
        ends = [] if phase.rounds is None else [f"for {counted(phase.rounds, 'round')}"]
        if phase.until is not None:
            ends.append(f"until, at the start of your turn, {game.speaker.condition(phase.until)}")
        text = "lasts for the rest of the game."
        if ends:
            text = f"lasts {', or '.join(ends)}. Then comes {spoken(phase.next or names[at])}."
        steps.append(Step(text, lead=spoken(name)))
    if steps:
        first = game.arranged.get("phase", names[0])
        yield Step(f"The game begins in the phase {spoken(first)}.", steps, "Phases.")


def before_turn(game: AnyReading) -> Iterator[Step]:
    if game.rules.before_turn:
        yield rule("Beginning a turn.", "Do this first:", game.speaker.steps(game.rules.before_turn))


def each_turn(game: AnyReading) -> Iterator[Step]:
    if game.rules.each_turn:
        missed = isinstance(game, TrackReading) and (_loses_turns(game) or _waits_at_home(game))
        text = f"Do this last in every turn{', even one that you miss' if missed else ''}:"
        yield rule("Ending a turn.", text, game.speaker.steps(game.rules.each_turn))


def track_turn(game: TrackReading) -> Iterator[Step]:
    has_actions = any(not action.follow_up for action in game.file.actions.values())
    if not game.roll.outcomes:
        again = _sources_of_throws(game) and "Nothing is thrown first, so to throw again is to take another action."
        yield Step(joined(_take_one(game), "You must if you can, and otherwise you pass.", again), lead="Act.")
        return
    pawn = "your pawn" if game.rules.pawns == 1 else "one of your pawns"
    if game.roll.deck:
        lead, text = "Draw", f"the top card of {deck_named(game.roll.deck)}, and play it for {pawn}."
    else:
        lead, text = "Throw", f"{game.dice(game.rules.roll)}, and move {pawn} that many squares."
    totals = [outcome.order.move or 0 for outcome in game.roll.outcomes if not game.roll.deck]
    speaks_of_throws = game.holds_pawns or any(each.again or each.end_turn for each in game.orders) or game.book
    if has_actions:
        duty = joined(
            f"Having seen the {game.throw}, you may take one action in place of that move.",
            f"The {game.throw} then counts for nothing, unless the action says otherwise.",
            any(call.arguments == (_THE_MOVE,) for _, call in game.calls(players.go_on))
            and "If it goes on with the usual move, you must make that if you can, with no other action first.",
            "If you cannot move, you may take an action or pass. Otherwise you may not pass.",
        )
    else:
        duty = "You choose the pawn. You must move if any can, and otherwise you pass." if game.rules.pawns > 1 else ""
    yield Step(
        joined(
            text,
            min(totals, default=0) < 0 and "A number below 0 moves backwards.",
            0 in totals and "On a 0, nothing moves and no square has any effect.",
            game.roll.deck and speaks_of_throws and "Where a rule speaks of a throw, it means such a card.",
            game.roll.deck and any(map(_does_more_than_move, game.roll.outcomes)) and _REST_OF_THE_CARD,
            duty,
        ),
        lead=lead,
    )


def _take_one(game: AnyReading) -> str:
    names = [quoted(spoken(name)) for name, action in game.file.actions.items() if not action.follow_up]
    return (
        f"Take {'one action:' if names[1:] else 'the action'} {one_of(names)}." if names else "No action is on offer."
    )


def _does_more_than_move(card: Outcome) -> bool:
    return card.order.moves and bool(card.order.do or card.order.stops or card.order.again)


def other_throws(game: TrackReading) -> Iterator[Step]:
    """Those that a player may choose, and what they risk."""
    rules, again = game.rules, "draw again" if game.roll.deck else "throw again"
    if rules.bust is not None:
        pawns = "your pawn goes back to where it" if rules.pawns == 1 else "your pawns go back to where they"
        displaces = not {"capture", "swap"}.isdisjoint(game.meetings.values())
        text = joined(
            f"If {game.speaker.condition(rules.bust)}, do not play that {game.throw}.",
            f"Your turn ends, and {pawns} stood when the turn began.",
            game.effects and "That does not count as landing.",
            {*game.meetings.values()} - {"share"} and "Any other player's pawn that is there stays, beside yours.",
            game.holds_pawns and "A pawn that was held then is held again, just as it was.",
            (game.file.counters or displaces) and "All else that has happened in the turn stands.",
        )
        yield Step(text, lead="Bust.")
    if rules.rethrows:
        unless = ", unless it is a bust" if rules.bust is not None else ""
        text = f"At most {times(rules.rethrows)} in a turn, you may reject a {game.throw} and {again}{unless}."
        yield Step(text, lead="Rethrows.")
    if rules.roll_on:
        text = joined(
            f"After each {game.throw}, whatever you have done with it, you choose to {again} or to stop,",
            "unless something has ended your turn.",
            _sources_of_throws(game) and f"An extra {game.throw} that you have earned must be taken first.",
        )
        yield Step(text, lead="Rolling on.")


def extra_throws(game: TrackReading) -> Iterator[Step]:
    rules, throw, said = game.rules, game.throw, list[object]()
    if rules.again is not None:
        again = "draw again" if game.roll.deck else "throw again"
        said.append(f"If {game.speaker.condition(rules.again)}, {again} after your move, even if you could not move.")
    limit, penalty = rules.again_limit if said else None, []
    if limit:
        penalty = game.speaker.order(rules.again_penalty)
        instead = f"In its place{'' if rules.pawns == 1 else ', for a pawn of your choice'}:" if penalty else ""
        too_many = f"But in one turn the {ordinal(limit)} such {throw} in a row is not played, and earns no other."
        said += [too_many, limit > 1 and "Earlier moves stand.", instead]
    if said:
        yield rule("Again.", joined(*said), penalty)


def turn_fine_print(game: TrackReading) -> Iterator[Step]:
    sources = _sources_of_throws(game)
    stops = [*dict.fromkeys(_how_it_stops(order) for order in game.orders if order.stops)]
    extra = "throw" if game.rules.roll is not False and not game.roll.deck else "go"
    earns_twice = any(order.again for order in game.orders) and (game.has_ordered_moves or game.file.decks)
    said = joined(
        (sources > 1 or earns_twice)
        and f"Finish the move first. You are never owed more than one extra {extra}, however many you earn.",
        sources > 1 and game.uses(players.go_on) and "If the turn goes on with a move or an action, that comes first.",
        sources and stops and f"If a rule {one_of(stops)}, you lose any extra {extra}, and the turn does not go on.",
    )
    if said:
        yield Step(said, lead=f"Extra {extra}{'es' if extra == 'go' else 's'}.")
    missing = joined(
        game.rules.before_turn and "In a turn that you miss, leave out what is done first.",
        _loses_turns(game)
        and (game.book and game.book.state.obey)
        and "Turns to miss do not add up: only the largest number counts.",
    )
    if _waits_at_home(game):
        pawns = "your pawn is" if game.rules.pawns == 1 else "all your pawns are"
        yield Step(f"When {pawns} home, your turn ends, and you miss all later ones.", lead="Home.")
    if missing and (_loses_turns(game) or _waits_at_home(game)):
        yield Step(missing, lead="Missed turns.")


def goes_on(game: AnyReading) -> bool:
    """Whether a turn can have more than one move or action."""
    if isinstance(game, TrackReading):
        return bool(_sources_of_throws(game) or game.rules.roll_on)
    return bool(game.rules.action_points or game.uses(players.go_on))


def _how_it_stops(order: OrderTable) -> str:
    return "makes you miss a turn" if order.lose_turns else "ends your turn" if order.end_turn else "holds your pawn"


def _loses_turns(game: TrackReading) -> bool:
    return any(order.lose_turns for order in game.orders)


def _waits_at_home(game: TrackReading) -> bool:
    return game.rules.cooperative and game.most_players > 1 and bool(game.goals or game.homes)


def _sources_of_throws(game: TrackReading) -> int:
    """How many kinds of rule can earn an extra throw."""
    captures = game.rules.capture_again and "capture" in game.meetings.values()
    orders = any(order.again for order in game.orders)
    return sum([game.rules.again is not None, captures, orders, game.uses(players.go_on)])


def map_turn(game: MapReading) -> Iterator[Step]:
    rules = game.rules
    if rules.roll is not None:
        has_dice = any(action.dice for action in game.file.actions.values())
        until = ", until one throws dice of its own, which then count in its place" if has_dice else ""
        once = f" It counts for all the actions of the turn{until}." if rules.action_points else ""
        yield Step(f"{game.dice(rules.roll)}.{once}", lead="Throw")
    if rules.action_points:
        text = (
            f"You start with {counted(rules.action_points, 'action point')}. Take actions one at a time, in any "
            "order, and the same one as often as you like, as long as you can pay for each. You must go "
            "on until you have no points left or can take no action. Points are not kept for later turns."
        )
    else:
        text = joined(_take_one(game), game.can_be_stuck and "You must if you can.")
    yield Step(text, lead="Act.")
    outcome = {"pass": "you pass", "lose": "you lose", "end": "the game ends"}[rules.stuck]
    if game.can_be_stuck:
        yield Step(f"If you can take no action at all in your turn, {outcome}.", lead="Stuck.")


def dice(game: AnyReading) -> Iterator[Step]:
    """Those that rules call by name."""
    for name, written in game.file.dice.items():
        is_symbolic = game.book and any(face.card for face in game.book.lexicon.dice[name][0].faces)
        faces = f"a die with the faces {series(map(quoted, written))}" if is_symbolic else game.dice(written)
        yield Step(f"is {faces}.", lead=f"The {quoted(spoken(name))} die")
