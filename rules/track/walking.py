"""The action `move`: which moves a throw allows, and all that follows from one until the pawn comes to rest.

A move chooses a pawn and one of its ways. The pawn then follows a route of that way, meets the square's effect, and so
on. Where chance or the player must pick on the way, that is a step on the agenda, and the walk goes on after it.
"""

from typing import cast

from ludograph.rules.engine import agenda
from ludograph.rules.engine.agenda import CHANCE, push
from ludograph.rules.engine.endings import is_out
from ludograph.rules.engine.keeping import give_order, keep, resume, take_back
from ludograph.rules.engine.moves import PASS, action_of, choosing, chosen, count_move, run
from ludograph.rules.engine.records import Face, Order, Pawn, Player, Route, Routine, SquareNumber, ThrowTest
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words.places import sort_pawns
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.records import NONE
from ludograph.rules.track.meeting import arrive, can_take, is_open, mover, remember, run_on

_MOVE_OFFER = agenda.FIRST_OFFER  # as `move` is the first action
# Where a rule may pause a walk: a hold's forfeit, the throw's own, one on the way, a square's, and any other order's.
_FREED, _THROWN, _PASSING, _LANDED, _ORDERED = range(5)


@inlined
def meets(s: State, test: ThrowTest, square: SquareNumber) -> bool:
    return test != NONE and test.faces[s.throw.number] and run_on(s, test.rule, square)


@inlined
def is_freed(s: State, pawn: Pawn) -> bool:
    return meets(s, s.squares[pawn.place].until, pawn.place)


@inlined
def is_free(s: State, pawn: Pawn) -> bool:
    return pawn.held == 0 or pawn.held == s.squares[pawn.place].tries or is_freed(s, pawn)


@inlined
def _earns(s: State, pawn: Pawn) -> bool:
    """Whether the throw, played for this pawn, would earn another."""
    if pawn.held and not (s.squares[pawn.place].freed_again and is_freed(s, pawn)):
        return False
    return meets(s, s.earning, pawn.place)


@inlined
def order_for(s: State, pawn: Pawn) -> Order:
    """What the throw would have it do."""
    if not is_free(s, pawn):
        return NONE
    order = s.throw.order
    if s.streak + 1 == s.again_limit and _earns(s, pawn):
        order = s.penalty
    elif s.entering and pawn.place == mover(s).start and not pawn.held:
        order = s.throw.entering if meets(s, s.entering, pawn.place) else NONE
    return order if run_on(s, order.when, pawn.place) else NONE


@inlined
def is_under_way(s: State) -> bool:
    """Whether the move is one that a square, a card or an action has ordered, rather than the throw."""
    return s.moving != NONE or s.order != NONE


@inlined
def ways_for(s: State, pawn: Pawn) -> list[list[Route]]:
    order = s.order if is_under_way(s) else order_for(s, pawn)
    return mover(s).path[pawn.place].ways[order.walk]


@kernel
def list_ways(s: State, out: int) -> int:
    pawns, place, held = mover(s).pawns, 0, 0
    for index in range(len(pawns)):
        pawn = pawns[index]
        if pawn != s.moving if s.moving else pawn.place == place and pawn.held == held:  # like pawns make one move
            continue
        ways, place, held = ways_for(s, pawn), pawn.place, pawn.held
        if not s.has_forks:  # this spares branches that cannot be guessed; where there is no way, it reads zeros
            s[out] = choosing(index, 0) | choosing(0, 1)
            out += is_open(s, ways[0][0]) and can_take(s, pawn, ways[0][0])
            continue
        for number in range(len(ways)):
            for route in ways[number]:
                if is_open(s, route) and can_take(s, pawn, route):
                    s[out] = choosing(index, 0) | choosing(number, 1)
                    out += 1
                    break
    return out


@inlined
def list_moves(s: State, out: int) -> int:
    """A player whose pawns cannot move may pass, whatever other actions are on offer."""
    end = list_ways(s, out)
    s[end] = PASS
    return max(end, out + 1)


@kernel
def play_move(s: State, move: int) -> None:
    pawn = mover(s).pawns[0 if move == PASS else chosen(move, 0)]
    if is_under_way(s):
        way = ways_for(s, pawn)[chosen(move, 1)]
        if not s.moving:
            s.moving, s.origin = pawn, pawn.place
        _follow(s, _route_of(s, way), 0)
        return
    order, trying = order_for(s, pawn), _trying_by_a_pass(s) if move == PASS else pawn
    forfeit = s.squares[trying.place].forfeit if _owes_forfeit(s, trying) else NONE
    _count_throw(s, pawn, trying, move == PASS)
    s.moving, s.origin = pawn, pawn.place
    if s.settle:
        remember(s)
    # A pass plays the throw for the first pawn, which stays where it is.
    way = NONE if move == PASS else mover(s).path[pawn.place].ways[order.walk][chosen(move, 1)]
    if _has_done(s, forfeit, trying.place, _FREED, order, way):
        _play_throw(s, order, way)


@inlined
def _owes_forfeit(s: State, pawn: Pawn) -> bool:
    square = s.squares[pawn.place]
    return square.forfeit != NONE and pawn.held == square.tries and not is_freed(s, pawn)


@inlined
def _trying_by_a_pass(s: State) -> Pawn:
    """A throw pays one forfeit at most. Any other pawn that owes one keeps its last try."""
    for pawn in mover(s).pawns:
        if _owes_forfeit(s, pawn):
            return pawn
    return mover(s).pawns[0]


@inlined
def _play_throw(s: State, order: Order, way: list[Route]) -> None:
    route = way[0] if len(way) <= 1 else _only_open_route(s, way)  # what the order does cannot shut it
    _take_on(s, order)
    if _has_done(s, order.do, s.moving.place, _THROWN, route, way):
        _follow(s, route if route else _route_of(s, way), 0)


@inlined
def _count_throw(s: State, pawn: Pawn, trying: Pawn, passed: bool) -> None:
    """Towards another throw, and towards getting free. A pawn that is freed stays free, even if it cannot move."""
    earns = _earns(s, pawn) and s.streak + 1 != s.again_limit
    s.owed |= earns
    s.streak = s.streak + 1 if earns and s.again_limit else 0
    for each in mover(s).pawns:
        if each.held and (each == trying or (passed and not _owes_forfeit(s, each))) and is_free(s, each):
            each.held, s.can_move = 0, False
        elif each.held and each.held < s.squares[each.place].tries:
            each.held += 1


@inlined
def _take_on(s: State, order: Order) -> None:
    """What an order says about the turn."""
    s.order = order
    if order.again:
        s.owed = True
    if order.stops:
        s.stopped, mover(s).waits = True, max(mover(s).waits, order.lose_turns)


@inlined
def _has_done(s: State, rule: Routine, square: SquareNumber, stage: int, first: object, second: object) -> bool:
    """Carry out a rule, if there is one. If it may pause, `walk_on` takes over from that stage, with these two."""
    if not rule:
        return True
    if rule.pauses:
        s.passing = square if stage == _PASSING else 0
        _note_stage(s, stage, cast(int, first), cast(int, second))
    s.can_move = False
    run_on(s, rule, square)
    return not rule.pauses


@kernel
def _note_stage(s: State, stage: int, first: int, second: int) -> None:
    for each in (second, first, stage):
        keep(s, each)
    resume(s, s.walk_on, s.seat)


@inlined
def walk_on(s: State) -> None:
    stage, first, second = take_back(s, 0), take_back(s, 0), take_back(s, 0)
    route, is_diverted, s.passing = cast(Route, first), stage == _PASSING and not s.passing, 0
    if is_diverted or is_out(s, s.seat):
        return
    if stage == _FREED:
        _play_throw(s, cast(Order, first), cast(list[Route], second))
        return
    if stage == _THROWN and not route:
        route = _route_of(s, cast(list[Route], second))
    elif stage == _LANDED:
        route = _go_on_from(s, route)
    elif stage == _ORDERED:
        route = _one_route(s)
    _follow(s, route, second if stage == _PASSING else 0)


@kernel
def _follow(s: State, route: Route, passed: int) -> None:
    """From the rule after so many that it has passed."""
    pawn = s.moving
    while route and (passed or can_take(s, pawn, route)):
        s.moved, s.can_move, square = True, False, s.squares[route.end]
        for at in range(passed, len(route.statements)):
            if not _has_done(s, route.statements[at].rule, route.statements[at].square, _PASSING, route, at + 1):
                return
        order, passed = square.effect, 0
        if s.on_route:
            run(s, s.on_route, s.seat, cast(int, route))
        if not (arrive(s, pawn, route.end) and order and run_on(s, order.when, route.end)):
            return
        pawn.held = 1 if square.until else 0
        if s.order.lose_turns:  # that takes the place of the effect
            return
        if square.deck or square.repeat:
            _take_on(s, order)
            route = _go_on_from(s, route) if _has_done(s, order.do, route.end, _LANDED, route, 0) else NONE
        else:
            route = _set_out(s, order)


@inlined
def _go_on_from(s: State, route: Route) -> Route:
    """At its end, which draws a card or repeats the throw."""
    if s.squares[route.end].deck:
        push(s, agenda.DRAW, CHANCE, cast(int, s.squares[route.end].deck))
        return NONE
    return _set_out(s, s.throw.backwards if route.backwards else s.throw.forwards)


@kernel
def _set_out(s: State, order: Order) -> Route:
    """The one route that the order leaves the moving pawn, if nobody need pick."""
    count_move(s)
    _take_on(s, order if run_on(s, order.when, s.moving.place) else NONE)
    return _one_route(s) if _has_done(s, s.order.do, s.moving.place, _ORDERED, 0, 0) else NONE


@inlined
def _one_route(s: State) -> Route:
    if not (s.order.walk and _has_one_way(s)):
        return NONE
    return _route_of(s, ways_for(s, s.moving)[chosen(s[s.moves], 1)])


@inlined
def _has_one_way(s: State) -> bool:
    """If there are several, the player is asked."""
    count = 0 if s.fault else list_ways(s, s.moves) - s.moves
    if count > 1:
        push(s, agenda.CHOOSE, s.seat, _MOVE_OFFER)
    return count == 1


@kernel
def _only_open_route(s: State, way: list[Route]) -> Route:
    count, found = 0, way[0]
    for route in way:
        if is_open(s, route):
            count, found = count + 1, route
    return found if count == 1 else NONE


@kernel
def _route_of(s: State, way: list[Route]) -> Route:
    """Its one open route. If it has several, chance is asked."""
    route = _only_open_route(s, way)
    if not route:
        for each in way:
            if is_open(s, each):
                push(s, agenda.FORK, CHANCE, cast(int, way))
                break
    return route


@inlined
def weigh_fork(s: State) -> None:
    way = cast(list[Route], s.subject)
    s[cast(int, s.item_weights)] = len(way)
    for at in range(len(way)):
        s.item_weights[at] = way[at].weight if is_open(s, way[at]) else 0


@inlined
def take_fork(s: State, move: Route) -> None:
    _follow(s, move, 0)


@inlined
def play_card(s: State, move: Face) -> None:
    _follow(s, _set_out(s, move.order), 0)


@inlined
def obey_action(s: State, me: Player, move: int) -> None:
    if s.obey:
        give_order(s, action_of(s, move).order, 0, me)
    else:
        _carry_out(s, action_of(s, move).order)


@inlined
def _carry_out(s: State, order: Order) -> None:
    """The player picks the pawn, if several can move."""
    _take_on(s, order)
    if _has_one_way(s):
        play_move(s, s[s.moves])


@inlined
def obey(s: State, me: Player) -> None:
    """An order may come in the middle of another walk, or of another player's turn. `come_back` returns to that."""
    order, square = cast(Order, take_back(s, 0)), take_back(s, 0)
    if is_out(s, me):
        return
    if s.passing and me == s.seat and (order.walk or order.to) and square in (0, s.moving.place):
        s.moving.place, s.passing, square = s.passing, 0, 0  # its walk ends where it has got to
    for each in (s.seat, cast(int, s.moving), cast(int, s.order), s.origin, s.passing, int(s.owed), int(s.stopped)):
        keep(s, each)
    resume(s, s.come_back, me)
    s.seat, s.moving, s.passing = me, s.moving if me == s.seat else NONE, 0
    if not (s.moving and square in (0, s.moving.place)):  # or else its move goes on, from the same origin
        for pawn in mover(s).pawns:
            if pawn.place == square or (order.to and not square):
                s.moving, s.origin = pawn, pawn.place
    if order.to:
        s.order = order
        _follow(s, _route_of(s, mover(s).path[order.to].arrival), 0)
    else:
        _carry_out(s, order)


@inlined
def can_walk(s: State, me: Player, move: int) -> bool:
    """The move has a pawn's square, or 0 for any, and a walk."""
    seat, s.seat, found = s.seat, me, False
    for pawn in mover(s).pawns:
        for way in mover(s).path[pawn.place].ways[chosen(move, 1)]:
            for route in way:
                found |= chosen(move, 0) in (0, pawn.place) and is_open(s, route) and can_take(s, pawn, route)
    s.seat = seat
    return found


@inlined
def come_back(s: State) -> None:
    """A throw that is earned or lost out of turn is nothing to the player whose turn it is."""
    stopped, owed, s.passing, s.origin = take_back(s, 0), take_back(s, 0), take_back(s, 0), take_back(s, 0)
    s.order, s.moving, seat = cast(Order, take_back(s, 0)), cast(Pawn, take_back(s, 0)), take_back(s, 0)
    if seat != s.seat:
        s.seat, s.owed, s.stopped = seat, owed != 0, stopped != 0
    if not s.moving:
        for each in s.seats:
            sort_pawns(s, each)
