"""Players and turns"""

import ast
from collections.abc import Sequence

from ludograph.boards.support import limits
from ludograph.boards.support.errors import unknown
from ludograph.rules.engine import faults
from ludograph.rules.engine.agenda import ANY_ACTION
from ludograph.rules.engine.endings import end_by, is_out
from ludograph.rules.engine.metering import lap
from ludograph.rules.engine.records import Ending, Player
from ludograph.rules.engine.state import POSITION, At, State
from ludograph.rules.jit import lists
from ludograph.rules.jit.image import Workspace
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.language.statements import read_block
from ludograph.rules.language.terms import FLAG, NUMBER, PLAYER, Bind, Constant, Term, Total, Values
from ludograph.rules.language.typecheck import Checker, blank
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()
word.phrase("true", Constant(FLAG, True), "A condition that always holds.")
word.phrase("false", Constant(FLAG, False), "A condition that never holds.")
word.phrase("nobody", Constant(PLAYER, 0), "No player, such as the owner of an empty slot.", says="nobody")


@word("players", most="players", says="player")
def players(s: State) -> list[Player]:
    """All the players who are still in the game, in seat order."""
    return s.playing


@word("player(seat)", says="the player in seat {seat}")
def player_in(s: State, seat: int) -> Player:
    """The player in that seat, or `nobody`."""
    return seat if 1 <= seat <= s.players else 0


@word("active", says="the player on turn")
def active(s: State) -> Player:
    """The player whose turn it is. In a reply out of turn, `me` is the player who replies."""
    return s.seat


@word("turns", says="the number of turns played so far")
def turns(s: State) -> int:
    """How many turns are over."""
    return s.turns - s.skipped


@word("round", says="the round's number")
def round_number(s: State) -> int:
    """The number of the current round, from 1."""
    return s.turns // s.players + 1


@word("player.seat", says="{player}'s seat number")
def seat_number(player: Player) -> int:
    """The number of the player's seat, from 1."""
    return player


@word("player.next", says="the player after {player}")
def next_player(s: State, player: Player) -> Player:
    """The player who sits next, of those who are still in the game."""
    return s.seats[player].next


word.phrase(
    "player.rivals",
    "(other for other in players if other != it)",
    "All the other players who are still in the game.",
    says="player other than {player}",
)
word.phrase(
    "player.rivals_in_turn",
    "(other for later in [true, false] for other in it.rivals if (other.seat > it.seat) == later)",
    "The player's rivals in turn order, from the next seat on.",
    says="player other than {player} (in turn, from the next seat on)",
)


@word("player.out", says="{player} is out of the game")
def player_is_out(s: State, player: Player) -> bool:
    """Whether the player has been eliminated."""
    return is_out(s, player)


@word("player.won", says="{player} is among the winners")
def has_won(s: State, player: Player) -> bool:
    """Whether the player is among the winners. It is for use in a metric."""
    return (s.winners << 1 >> player) & 1 != 0


@word(changes=True, says="The next turn goes to {player}, and play goes on round the table from there")
def next_turn(s: State, player: Player) -> None:
    """Gives the player the next turn, and play goes on round the table from there. In `set_up`, it says who starts."""
    s.goes_next = player


@word(pauses=True, changes=True, says="{player} is out of the game, with no more turns and no way to win")
@kernel
def eliminate(s: State, player: Player) -> None:
    """The player leaves the game with their pawns, has no more turns, and cannot win. The last player left wins."""
    at = lists.index(s, s.playing, player)
    if at < 0:
        return
    lists.delete(s, s.playing, at)
    s.out |= 1 << (player - 1)
    for pawn in s.seats[player].pawns:
        pawn.place = pawn.held = 0
    following = s.seats[player].next if len(s.playing) else 0
    for seat in s.seats:
        seat.next = following if seat.next == player else seat.next


@word.form('again("action")')
def again(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    """The turn goes on with the named action, if that is legal.

    With no name, `again()`, it goes on with a new throw and any action.
    """
    offers = checker.vocabulary.named["action"]
    match arguments:
        case []:
            offer = ANY_ACTION
        case [ast.Constant(str(name))] if name in offers:
            offer = offers[name]
        case [ast.Constant(str(name))]:
            raise unknown("action", name, offers, checker.source.place(node).path)
        case _:
            raise checker.source.error(node, "does not fit; give it the name of one action, in quotes.")
    return checker.call(as_word(go_on, changes=True), [Constant(NUMBER, offer)], node)


@inlined
def go_on(s: State, offer: int) -> None:
    s.again = offer


@word(
    changes=True, says="The game will end after this turn and one more for each player, unless its end is already fixed"
)
def last_round(s: State) -> None:
    """After this turn each player has one more, and then the best score wins.

    Only the first call of `last_round` or `finish_round` counts.
    """
    s.turns_left = s.turns_left if s.turns_left else s.players + 1


@word(changes=True, says="The game will end when this round is over, unless its end is already fixed")
def finish_round(s: State) -> None:
    """Play goes on until all players have had equally many turns, and then the best score wins."""
    s.turns_left = s.turns_left if s.turns_left else s.players - s.turns % s.players


@word("in_last_round", says="the game is in its last turns, with its end fixed")
def in_last_round(s: State) -> bool:
    """Whether `last_round()` or `finish_round()` has been called."""
    return s.turns_left > 0


@word.form('end("ending")', says="The game is over at once, by the ending {ending}")
def end(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    """Ends the game at once, by the ending of that name under `[endings]`."""
    endings = checker.vocabulary.named["ending"]
    match arguments:
        case [ast.Constant(str(name))] if name in endings:
            return checker.call(as_word(end_now, pauses=True, changes=True), [Constant("ending", endings[name])], node)
        case [ast.Constant(str(name))]:
            raise unknown("ending", name, endings, checker.source.place(node).path)
    raise checker.source.error(node, "does not fit; give it the name of one ending, in quotes.")


@inlined
def end_now(s: State, ending: Ending) -> None:
    s.turns += 1
    end_by(s, ending)


@word.form("after(statement, value)")
def after(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    """The value as it would be after the statement, which is taken back: `after(delete(bridge), site.isolated)`."""
    if len(arguments) != 2:
        raise checker.source.error(node, "does not fit; give it something to do, and what to ask afterwards.")
    block, _ = read_block(checker, [ast.copy_location(ast.Expr(arguments[0]), arguments[0])], {*checker.scope.values()})
    value = checker.term(arguments[1])
    if value.type == "zone":  # its cards would be read when the trial is over
        raise checker.source.error(node, "gives a zone; ask about its cards inside, as in after(..., len(me.hand)).")
    checker.refuse_pauses((*block, value), "after can try only what leaves nothing to chance or choice")
    room, found = Constant(NUMBER, Workspace(), object()), checker.language.variable(value.type)
    save, restore = (checker.call(as_word(each, changes=True), [room], node) for each in (_save, _restore))
    trial = (save, *block, Bind((found,), value), restore)
    return Total(value.type, "first", Values(trial, found), blank(value.type))


@inlined
def _save(s: State, room: int) -> None:
    s.steady = False
    for at in range(s.position_end - POSITION):
        s[room + at] = s[POSITION + at]


@inlined
def _restore(s: State, room: int) -> None:
    for at in range(s.position_end - POSITION):
        s[POSITION + at] = s[room + at]


word.operator("lap")(lap)


@word.operator("tested")
def tested(s: State, holds: bool, at: At) -> bool:
    """Round a condition, so that a rule which never fires can be found."""
    if s.tested:
        s.tested[at] |= 1 << holds
    return holds


# A game with action points has a word for them.


@inlined
def pays_points(s: State, player: Player) -> bool:
    """A reply out of turn is free."""
    return player == s.seat


@inlined
def points_left(s: State) -> int:
    return s.points


@inlined
def set_points_left(s: State, value: int) -> None:
    s.points = min(max(value, 0), limits.RANGE)


@inlined
def may_see(s: State, viewer: Player, seats: int, at: At) -> bool:
    """For a hidden counter."""
    return (seats >> viewer) & 1 != 0 or faults.fail(s, faults.PEEKS, at) != 0


@inlined
def may_see_own(s: State, owner: Player, viewer: Player, own: int, others: int, at: At) -> bool:
    return owner == 0 or may_see(s, viewer, own if owner == viewer else others, at)


# A game makes a word of these for each of its counters.


@inlined
def game_counter(s: State, counter: int) -> int:
    return s.seats[0].counters[counter]


@inlined
def set_game_counter(s: State, value: int, counter: int) -> None:
    s.seats[0].counters[counter] = clamped(s, value, counter)


@inlined
def player_counter(s: State, player: Player, counter: int) -> int:
    return s.seats[player].counters[counter]


@inlined
def set_player_counter(s: State, player: Player, value: int, counter: int, at: At) -> None:
    if player:
        s.seats[player].counters[counter] = clamped(s, value, counter)
    else:
        faults.fail(s, faults.NOTHING_THERE, at)


@inlined
def clamped(s: State, value: int, counter: int) -> int:
    least, most = s.bounds[counter].least, s.bounds[counter].most
    if not least <= value <= most and s.is_real and s.cut_off:
        s.cut_off[2 * counter + (value > most)] += 1
    return min(max(value, least), most)
