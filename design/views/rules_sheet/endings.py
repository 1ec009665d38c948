"""How a game ends, in the order in which that is asked, and who wins."""

from collections.abc import Iterator

from ludograph.boards.support.errors import counted
from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.prose.grammar import addresses_you, capital, quoted, spoken
from ludograph.design.views.rules_sheet.reading import AnyReading, MapReading, TrackReading, squares_on
from ludograph.design.views.rules_sheet.turns import goes_on
from ludograph.design.views.rules_sheet.wording import by_seat, joined, one_of, own_words, runs
from ludograph.rules.engine.words import players


def aim(game: AnyReading) -> str:
    """Only where one way to win is all there is."""
    has_race = isinstance(game, TrackReading) and bool(game.goals or game.homes)
    by_rule = any(ending.winners not in (None, "false") for ending in game.file.endings.values())
    by_rule |= any(action.wins is not None for action in game.file.actions.values()) or game.uses(players.eliminate)
    if by_rule or (isinstance(game, MapReading) and game.rules.stuck == "lose"):
        return f"How to win is told under {quoted('The end')}."
    if game.rules.score is not None and not game.rules.cooperative:
        return "The aim is to have the highest score when the game ends."
    if not has_race:
        return ""
    if game.rules.cooperative:
        return "The aim is to bring everybody home."
    return f"The aim is to {'be the first' if game.most_players > 1 else 'get'} home."


def endings(game: AnyReading) -> Iterator[Step]:
    for name, action in game.file.actions.items():
        if action.wins is not None:
            winner = "you all win" if game.rules.cooperative else "you win"
            text = f"After your action {quoted(spoken(name))}, {winner} at once if {game.speaker.action(name).wins}."
            yield Step(text, lead="Winning move.")
    if isinstance(game, TrackReading):
        yield from _race(game)
    yield from _own(game)
    if game.uses(players.eliminate):
        has_pawns = isinstance(game, TrackReading) or game.file.pieces.pawns
        is_alone = game.rules.cooperative or game.players == 1
        text = joined(
            "A player who is out has no more turns, is asked nothing, and cannot win",
            game.rules.cooperative and "unless the others do",
        )
        last = "If all are out, the game is lost." if is_alone else "When only one player is left, that player wins."
        yield Step(joined(f"{text}.", has_pawns and "Their pawns leave the board.", last), lead="Out.")
    if game.uses(players.last_round, players.finish_round):
        text = f"The first rule that fixes when the game will end has the last word. At that end, {_by_score(game)}."
        yield Step(text, lead="The last round.")
    if isinstance(game, TrackReading) and game.rules.rounds:
        each = f", when each player has had or missed {counted(game.rules.rounds, 'turn')}"
        each = (
            f", which is after {game.rules.rounds * game.players} turns in all"
            if game.uses(players.next_turn)
            else each
        )
        yield Step(f"The game ends after round {game.rules.rounds}{each}. Then {_by_score(game)}.", lead="Rounds.")
    if isinstance(game, MapReading) and game.rules.stuck != "pass" and game.can_be_stuck:
        others = "the game is lost" if game.rules.cooperative or game.players == 1 else "all other players win"
        outcome = others if game.rules.stuck == "lose" else _by_score(game)
        yield Step(f"If you can take no action at all in your turn, the game ends, and {outcome}.", lead="No move.")


def _race(game: TrackReading) -> Iterator[Step]:
    if not (game.goals or game.homes):
        return
    by_view = [
        [*(node for node in game.homes if node in squares_on(view)), *view.nodes_of_kind("goal")] for view in game.views
    ]
    homes = by_seat([one_of(runs(game.places([node]) for node in own)) if own else "nowhere" for own in by_view])
    pawns = "your pawn is" if game.rules.pawns == 1 else "all your pawns are"
    if game.rules.cooperative:
        text = "You all win when all players' pawns are home."
    elif game.rules.score is not None:
        theirs = "their pawn" if game.rules.pawns == 1 else "all their pawns"
        text = f"The game ends when any player has {theirs} home. Then {_by_score(game)}."
    else:
        text = f"You win when {pawns} home."
    by_rule = game.book and game.book.state.obey
    together = (by_rule or "swap" in game.meetings.values()) and game.rules.score is None and not game.rules.cooperative
    text = joined(
        text,
        game.rules.each_turn and "What is done last in a turn is then left out.",
        f"Home is {homes}." if game.homes else f"Home is the goal, {homes}.",
        game.homes and "A pawn that is home but not on a goal can still be moved.",
        by_rule and "First finish the move or action that is under way.",
        together and game.players > 1 and "Players who get home by the same move share the win.",
    )
    yield Step(text, lead="Getting home.")


def _own(game: AnyReading) -> Iterator[Step]:
    for name, ending in game.file.endings.items():
        when = _when(game, ending.when)
        text = joined(own_words(ending.about), f"The game ends {when}.", _winners(game, ending.winners))
        yield Step(text, lead=f"{capital(spoken(name))}.")


def _when(game: AnyReading, condition: str | None) -> str:
    if condition is None:
        return "when a rule says so"
    if condition.strip() == "true":
        return f"after the first {_move(game) if goes_on(game) else 'turn'}"
    return f"when {game.speaker.condition(condition)}"


def _move(game: AnyReading) -> str:
    return "action" if isinstance(game, MapReading) else "move or action" if game.file.actions else "move"


def _winners(game: AnyReading, winners: str | None) -> str:
    together = game.rules.cooperative
    if winners is None:
        return f"Then {_by_score(game)}."
    if winners.strip() == "false":
        return "You all lose." if together else "Nobody wins."
    if winners.strip() == "true":
        return "You all win."
    if together:
        return (
            f"You all win if this holds for any of you, and otherwise you all lose: {game.speaker.condition(winners)}."
        )
    return f"Then each player checks: you win if {game.speaker.condition(winners)}."


def _by_score(game: AnyReading) -> str:
    if game.rules.cooperative:
        return "you all lose"
    return "nobody wins" if game.rules.score is None else "the highest score wins"


def scoring(game: AnyReading) -> Iterator[Step]:
    if game.rules.score is None:
        return
    yield Step(f"is {game.speaker.value(game.rules.score)}.", lead="Your score")
    if game.most_players > 1 and not game.rules.cooperative:
        breaks = [f"compare {game.speaker.value(each)}: the highest wins." for each in game.rules.tie_break]
        said = [
            f"{'If still level' if at else 'Among those with the highest score'}, {each}"
            for at, each in enumerate(breaks)
        ]
        yield Step(joined(*said, f"Players who are {'still ' if said else ''}level share the win."), lead="Ties.")


def fine_print(game: AnyReading) -> Iterator[Step]:
    if asked := [game.speaker.condition(each.when) for each in game.file.endings.values() if each.when is not None]:
        between = f"after each {_move(game)} that does not end the turn, and " if goes_on(game) else ""
        last = ", after what is done last in it" if game.rules.each_turn else ""
        counts_time = any(path[0] == "endings" for path, _ in game.calls(players.turns, players.round_number))
        text = joined(
            f"Look for an ending only {between}at the end of each turn{last}.",
            addresses_you(asked) and "It is asked of the player whose turn it is.",
            counts_time and "At its end, a turn counts as played, and after a round's last the next round has begun.",
            len([*endings(game)]) > 1 and "If several hold, the first in this list counts.",
        )
        yield Step(text, lead="When to look.")
    if isinstance(game, MapReading) and game.rules.stuck == "pass" and game.can_be_stuck:
        has_time = game.rules.before_turn or game.rules.each_turn
        excuses = {
            "in a phase that lasts a number of rounds": any(each.rounds for each in game.file.phases.values()),
            "if another throw would have allowed an action": game.rules.roll is not None,
            "if waiting for a later round would allow an action": game.book.state.patience,
        }
        excused = [excuse for excuse, arises in excuses.items() if arises]
        rounds = f" for {game.book.state.most_passes // game.players} rounds" if has_time else ""
        text = joined(
            f"If all players must pass{rounds} in a row, the game ends, and {_by_score(game)}.",
            excused and f"A pass does not count {one_of(excused)}.",
        )
        yield Step(text, lead="Standstill.")
    if isinstance(game, TrackReading) and _may_stall(game):
        yield Step(f"If no {game.throw} would let anybody move, the game ends, and nobody wins.", lead="Standstill.")
    if not [*endings(game)] and isinstance(game, TrackReading):
        yield Step("No rule ends this game or says who wins. Agree how long to play.", lead="No end.")


def _may_stall(game: TrackReading) -> bool:
    """Where a pawn can always move on to the end, there is no need to say it."""
    if not (game.book and game.book.state.is_deadlocked):
        return False
    bars = game.rules.barrier or "block" in game.meetings.values() or game.book.state.has_capacities
    steps = {outcome.order.move for outcome in game.roll.outcomes}
    leaving = {edge.source for edge in game.tracks if "when" not in edge.attributes}
    is_open = all(node in leaving or node in game.goals for node in game.board.nodes)
    return bool(game.holds_pawns or bars or 1 not in steps or not is_open or game.rules.enter is not None)
