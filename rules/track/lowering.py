"""From a track game's file and board to the engine's records. Its turn order becomes actions and routines."""

from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import Any

from ludograph.boards.board import Attributes, Board, Edge, Node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, under, unknown
from ludograph.rules.engine import agenda
from ludograph.rules.engine.cards import Cards
from ludograph.rules.engine.columns import Columns
from ludograph.rules.engine.decks import Spots
from ludograph.rules.engine.faces import new_face
from ludograph.rules.engine.lexicon import Lexicon
from ludograph.rules.engine.moves import MOST_THINGS
from ludograph.rules.engine.records import FINE, Chance, Ending, Face, Order, Pawn, Routine, Seat, Square
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import cards, places, players, questions, squares, throws
from ludograph.rules.expressions import Scope
from ludograph.rules.jit.image import SETTLED, varying
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.terms import words_in
from ludograph.rules.track import meeting, turn_order, walking
from ludograph.rules.track.board_rules import BoardRules
from ludograph.rules.track.build import path_of_edge
from ludograph.rules.track.outcomes import Randomizer, read_decks, read_roll
from ludograph.rules.track.paths import path_of, seen_from
from ludograph.rules.track.routes import RouteTable
from ludograph.rules.track.schema import Card, Meeting, OrderTable, TrackFile
from ludograph.rules.track.unfolding import read_effects

_RESERVED = "card high low player.pawns player.to_go player.home player.place player.last square.pawns"
_TIE_BREAK = 2**-20  # of a point in a standing


class LoweredTrack:
    def __init__(self, file: TrackFile, board: Board, parameters: Scope) -> None:
        self._file, self._rules, self.board, self._parameters = file, file.rules, board, parameters
        limits.within(file.rules.players, limits.SEATS, "players whose pawns meet or choose")
        self._decks = read_decks(file.decks)
        self.effects = read_effects(board, file.rules, parameters)
        self.roll = read_roll(file.rules.roll, self._decks, parameters)
        numbers = {name: at + 1 for name, at in board.index.items()}
        lexicon = Lexicon(file, parameters, [squares.word, throws.word], _RESERVED, "square", numbers)
        if file.rules.pawns > 1:
            lexicon.withdraw("player", "pawn", places.WHICH_PAWN)
        accessors = {"square": (squares.square_value, squares.set_square_value)}
        self.columns = Columns(lexicon, board.nodes.values(), accessors)
        colors = {node: data["color"] for node, data in board.nodes.items() if "color" in data and file.decks}
        decks = Cards(file, lexicon, Spots(colors), parameters, Card())
        self.book = book = Rulebook(file, lexicon, decks, lexicon.language("square"), self.roll.reader(parameters))
        self._state, self._written = book.state, BoardRules(book, self.roll.deck)
        self._chances: dict[Randomizer, Chance] = {}

        self._add_actions()
        self._add_board()
        self._add_cards()
        book.read_strategies()
        self._add_given_orders()
        book.read_dice()
        self._order_the_throws()
        self._add_values()
        self._add_seats()
        self._price_delays()
        self._add_turn_order()
        self._close()

    @property
    def has_goal(self) -> bool:
        return any(milestone.home for table in self._tables for milestone in table.milestones)

    @property
    def scores_by_throw(self) -> bool:
        rules = [routine.rule for routine in (*self._state.ranking, self._state.standing)]
        return any(State.field("throw") in word.kernel.reads for word in words_in(rules))

    @property
    def walks(self) -> list[OrderTable]:
        """What each asks of a pawn, by an order's `walk`."""
        return [OrderTable(), *(table for table, _ in self._written.walks.values())]

    @property
    def piles(self) -> list[Chance]:
        """The decks that serve as dice do, and are no zones."""
        return [chance for chance in self._chances.values() if not self.has_zones or chance is self._state.roll]

    @property
    def has_paths(self) -> bool:
        return bool(self._file.board.paths)

    @property
    def moves_by_rules(self) -> bool:
        return not self.roll.outcomes or self.book.routines.uses(*squares.ADVANCING, *squares.SENDING)

    @property
    def circles(self) -> bool:
        return any(table.circles for table in self._tables)

    def may_throw(self, condition: object) -> bool:
        """Whether the roll, or an action's dice, may meet it."""
        dice = (read_roll(each.dice, {}, self._parameters) for each in self._file.actions.values() if each.dice)
        return any(each.may_meet(condition, self._parameters) for each in (self.roll, *dice))

    def route_table(self, path: int) -> RouteTable:
        walks, board = [*self._written.walks.values()], seen_from(self.board, path)
        table = RouteTable(board, self._rules, walks, self._of_edge, self._passing, self._entering_costs())
        if self.book.routines.uses(*squares.SENDING):
            table.add_arrivals()
        return table

    def _add_actions(self) -> None:
        """The built-in routines are the same for all tracks, so that they are compiled once."""
        book, rules, state, built_in = self.book, self._rules, self._state, self.book.routines.built_in
        moves, move = built_in(walking.list_moves), built_in(walking.play_move)
        rethrows, rethrow = built_in(turn_order.list_rethrow), built_in(turn_order.rethrow)
        roll_on, stop = built_in(turn_order.roll_on), built_in(turn_order.stop)
        one, obey = built_in(turn_order.list_one), built_in(walking.obey_action)
        book.add_action("move", moves=moves, do=move, follow_up=not self.roll.outcomes)
        if rules.rethrows:
            book.add_action("rethrow", moves=rethrows, do=rethrow)
        for name, do in (("roll on", roll_on), ("stop", stop)) if rules.roll_on else ():
            book.add_action(name, moves=one, do=do, offer=agenda.BETWEEN_THROWS, follow_up=True)
        if any(data["kind"] == "goal" or "goal_of" in data or data.get("home") for data in self.board.nodes.values()):
            book.add_ending("goal")
        if rules.rounds:
            state.last_turn, state.rounds_ending = rules.rounds * rules.players, book.add_ending("rounds")
        dice = rules.roll if self.roll.outcomes else None
        state.roll = self._deck(self.roll) if self.roll.deck else book.dice(dice, "rules", "roll")
        needs_throw = (key for key in ("enter", "again", "bust", "roll_on", "rethrows") if getattr(rules, key))
        for key in needs_throw if not state.roll else ():
            raise LudographError(f"{key} is about the roll, and the game has none; remove it.", ("rules", key))
        if "pass" in self._file.actions:
            raise LudographError("the game already has an action pass; call yours otherwise.", ("actions", "pass"))
        book.read_rules(self._file.actions)
        for action in state.actions:
            if "square" in action.chosen.values():
                limits.within(len(self.board.nodes), MOST_THINGS, "squares to choose among")
            table = self._file.actions.get(action.name)
            if table and (table.moves or table.stops or table.again):
                order = table.model_copy(update={"when": None, "do": ""})  # those are the action's own
                action.order, action.afterwards = self._order(order, ("actions", action.name)), obey

    def _add_board(self) -> None:
        rules, state = self._rules, self._state
        self._passing = {
            node: self._written.routine("passing", data.get("passing"), _path(node, data))
            for node, data in self.board.nodes.items()
        }
        state.squares = [Square(), *(self._square(node, data) for node, data in self.board.nodes.items())]
        for edge in self.board.edges:
            self._of_edge(edge)
        state.entering, state.earning, state.busting = (
            self._written.throw_test(getattr(rules, key), "rules", key) for key in ("enter", "again", "bust")
        )
        if rules.again_limit and state.earning and self.may_throw(rules.again):
            state.penalty = self._order(rules.again_penalty, ("rules", "again_penalty"))

    def _add_cards(self) -> None:
        """Decks are zones if any rule needs that. A square that draws then plays the card as a rule would."""
        book, file = self.book, self._file
        self.has_zones = book.names_cards or bool(file.zones) or not all(deck.is_plain for deck in file.decks.values())
        if not self.has_zones:
            return
        book.read_cards(self._written.of_card)
        if self.roll.deck and book.names_zone(self.roll.deck):
            remedy = "set roll = false, and play its cards in an action"
            raise LudographError(
                f"the deck {self.roll.deck} is the roll, so no rule can take from it; {remedy}.", ("rules", "roll")
            )
        for square in self._state.squares[1:]:
            if (effect := self.effects.get(square.name)) and effect.draw not in (None, self.roll.deck):
                path = (*_path(square.name, self.board.nodes[square.name]), "effect")
                square.deck, square.effect.do = NONE, self._written.drawing(effect, path)

    def _add_given_orders(self) -> None:
        """Those that rules give in the middle of a block."""
        state, routines, farthest = self._state, self.book.routines, self._rules.longest_advance
        if routines.uses(*squares.LOOKING_AHEAD):
            state.can_walk = routines.built_in(walking.can_walk, "looking ahead")
        if routines.uses(*squares.ADVANCING, *squares.LOOKING_AHEAD):
            path = ("rules", "longest_advance")
            state.advances = [self._order(OrderTable(move=steps), path) for steps in range(-farthest, farthest + 1)]
        if routines.uses(squares.send) and self._rules.pawns > 1:
            problem = "send does not say which pawn, as each player has several"
            raise LudographError(f"{problem}; give its square first: send(here, there).", ("rules", "pawns"))
        if routines.uses(*squares.SENDING):
            for number, square in enumerate(state.squares[1:], 1):
                square.sending = Order(to=number)
        if routines.cut:
            state.walk_on, state.obey, state.come_back = (
                routines.built_in(each, "pauses") for each in (walking.walk_on, walking.obey, walking.come_back)
            )

    def _add_values(self) -> None:
        state = self._state
        state.all_squares = [*range(1, len(state.squares))] if self.book.routines.uses(squares.squares) else []
        for square, data in zip(state.squares, [{}, *self.board.nodes.values()], strict=True):
            square.values = self.columns.values(data, data)
            if self.book.routines.changes(Square.field("values").items):
                state.secrets += self.columns.secrets(square)
        state.squares[0].values = [SETTLED] * len(state.squares[0].values)

    def _square(self, node: Node, data: Attributes) -> Square:
        rules, path = self._rules, _path(node, data)
        with under(*path):
            own = Meeting.read({key: data[key] for key in Meeting.model_fields if key in data}, self._parameters)
        meet, capacity = "share" if own.safe else own.meet or rules.meet, own.capacity or rules.capacity
        if data["kind"] in ("start", "goal"):  # pawns wait here, and do not meet
            meet, capacity = meet if (data["kind"], own.meet) == ("start", "undo") else "share", own.capacity
        square = Square(name=node, meet=meeting.MEETINGS.index(meet), capacity=capacity)
        if (effect := self.effects.get(node)) is None:
            return square
        path = (*path, "effect")
        if effect.draw is not None:
            if effect.draw not in self._file.decks:
                raise unknown("deck", effect.draw, self._file.decks, path)
            square.deck = self._deck(self._decks[effect.draw]) if effect.draw in self._decks else NONE
        square.effect, square.trap, square.repeat = self._order(effect, path), effect.trap, effect.repeat
        if effect.hold:
            square.tries, square.freed_again = effect.hold.tries or 0, effect.hold.again
            if effect.hold.forfeit and not square.tries:
                raise LudographError("a forfeit is for the last try; add tries.", (*path, "hold"))
            square.forfeit = self._written.routine("forfeit", effect.hold.forfeit, (*path, "hold"))
        if effect.hold or effect.trap:
            square.until = self._written.throw_test(effect.hold.until if effect.hold else False, *path, "hold", "until")
        return square

    def _deck(self, deck: Randomizer) -> Chance:
        if deck not in self._chances:
            faces = [
                new_face(
                    f"card {card.facts['card']}",
                    card.chance,
                    card.facts,
                    copies=copies,
                    order=self._written.order(
                        card.order,
                        card.path,
                        of_card=True,
                        in_roll=str(card.facts["card"]) if deck is self.roll else None,
                    ),
                )
                for card, copies in zip(deck.outcomes, deck.pile or [0] * len(deck.outcomes), strict=True)
            ]
            self._chances[deck] = Chance(deck=deck.deck)
            self.book.give_faces(self._chances[deck], faces)
        return self._chances[deck]

    def _order(self, table: OrderTable, path: KeyPath) -> Order:
        return self._written.order(table, path)

    def _of_edge(self, edge: Edge) -> tuple[Routine, Routine]:
        """Its condition, and what crossing it does."""
        if "when" not in edge.attributes and "do" not in edge.attributes:
            return NONE, NONE
        path, rules = path_of_edge(edge, self._file), edge.attributes
        return self._written.routine("when", rules.get("when"), path), self._written.routine(
            "do", rules.get("do"), path
        )

    def _order_the_throws(self) -> None:
        """Those of the roll, and of actions' own dice, which `again("move")` plays."""
        state, path = self._state, ("rules", "roll")
        repeats = any(square.repeat for square in state.squares)
        chances = filter(None, [state.roll, *(action.dice for action in state.actions)])
        for face in (face for chance in chances for face in chance.faces):
            face.entering = face.order = face.order or self._order(OrderTable(move=face.roll), path)
            if state.entering and self._rules.enter_by == "step" and state.entering.faces[face.number]:
                face.entering = self._order(OrderTable(move=1), path)
            if repeats:
                face.forwards, face.backwards = (
                    self._order(OrderTable(move=n * abs(face.roll)), path) for n in (1, -1)
                )

    def _entering_costs(self) -> int:
        """The steps that waiting to enter takes, on average."""
        if not self._state.entering:
            return 0
        faces = self._state.roll.faces
        chance = sum(face.chance for face in faces if face.entering.walk and self._may_enter(face)) or 1
        return int(sum(face.chance * abs(face.roll) for face in faces) / chance)

    def _may_enter(self, face: Face) -> bool:
        reader = self.roll.reader({"high": face.high, "low": face.low, **self._parameters})
        try:
            return reader.read(self._rules.enter)(face.facts)
        except LudographError:  # it asks about more than the throw
            return True

    def _add_seats(self) -> None:
        rules, state, count = self._rules, self._state, len(self._file.board.paths)
        numbers = [path_of(seat, rules.players, count) if count else 1 for seat in state.all_players]
        tables = {number: self.route_table(number) for number in dict.fromkeys(numbers)}
        self._tables = [tables[number] for number in numbers]
        tries = max(max(square.tries, bool(square.until)) for square in state.squares)
        lost = max((order.lose_turns for order in self._written.orders), default=0)

        def pawns(start: int) -> list[Pawn]:
            place, held = (
                varying(start, int(not self.book.routines.uses(players.eliminate)), len(self.board.nodes)),
                varying(int(bool(state.squares[start].until)), 0, tries),
            )
            return [Pawn(place=place, held=held) for _ in range(rules.pawns)]

        state.seats[0].waits = SETTLED
        for seat, table in zip(state.seats[1:], self._tables, strict=True):
            seat.start, seat.path, seat.pawns, seat.waits = (
                table.start,
                table.milestones,
                pawns(table.start),
                varying(0, 0, lost),
            )
        for seat in state.seats[1:]:
            seat.rival_pawns = [pawn for other in state.seats[1:] if other is not seat for pawn in other.pawns]
        state.banked = pawns(self._tables[0].start) if state.busting else []

    def _price_delays(self) -> None:
        """For greedy, a lost turn costs a mean throw. In a file's own standing it has no price, and breaks ties."""
        state, delay = self._state, self.book.routines.built_in(turn_order.delay)
        holds = [square for square in state.squares if square.until]
        if not (holds or any(order.lose_turns for order in self._written.orders)):
            return
        faces = self._usual_throws()
        pace = float(sum(chance * self._steps_of(face) for face, chance in faces)) or 1
        state.delay, state.turn_price = delay, round(FINE * (_TIE_BREAK if state.standing else pace))
        for square in holds:
            freed = float(sum(chance for face, chance in faces if square.until.faces[face.number]))
            if square.tries:  # the last one frees it, whatever is thrown
                turns = [*accumulate(((1 - freed) ** lost for lost in range(1, square.tries)), initial=0.0)][::-1]
            else:  # if no throw frees it, it waits for another pawn, which is half a board away on average
                turns = [min((1 - freed) / freed, limits.ROUNDS) if freed else len(self.board.nodes) / 2 / pace]
            # Meanwhile a player's other pawns can use the throws.
            square.delays = [round(state.turn_price * each / self._rules.pawns) for each in turns]

    def _usual_throws(self) -> list[tuple[Face, Fraction]]:
        """Those of the roll or, if there is none, of the actions' own dice."""
        state = self._state
        dice = [state.roll] if state.roll else [action.dice for action in state.actions if action.dice]
        return [(face, face.chance / len(dice)) for each in dice for face in each.faces]

    def _steps_of(self, face: Face) -> int:
        """A card with no number counts for as far as it takes a pawn from the start."""
        ways = self._tables[0].milestones[self._tables[0].start].ways[face.order.walk]
        return abs(face.roll) or max((len(route.passed) - 1 for way in ways for route in way), default=0)

    def _add_turn_order(self) -> None:
        book, rules, state, built_in = self.book, self._rules, self._state, self.book.routines.built_in
        state.again_limit, state.barrier, state.rethrows = rules.again_limit or 0, rules.barrier or 0, rules.rethrows
        state.capture_again, state.roll_on = rules.capture_again, rules.roll_on
        remember, undo = built_in(meeting.remember), built_in(meeting.undo_if_met)
        if any(square.meet == meeting.UNDO for square in state.squares):
            self._check_undo()
            state.settle = undo
            for action in state.actions:
                action.beforehand = remember if action.order else NONE
        state.on_pass, state.after_move = built_in(turn_order.take_pass), built_in(turn_order.wind_up)
        state.on_draw, state.on_fork = built_in(walking.play_card), built_in(walking.take_fork)
        state.weigh_fork = built_in(walking.weigh_fork)
        sits_out, bust = built_in(turn_order.sits_out), built_in(turn_order.goes_bust)
        deadlock, lead = built_in(turn_order.is_deadlocked), built_in(turn_order.lead)
        waits = any(order.lose_turns for order in self._written.orders)
        state.on_turn = sits_out if waits or state.busting or rules.cooperative or state.obey else NONE
        state.on_throw, state.standing = bust if state.busting else NONE, state.standing or lead
        # Where time passing can change anything, nobody is stuck for good.
        timed = (
            rules.rounds or state.each_turn or state.before_turn or self._file.phases or state.obey or not state.roll
        )
        timed = timed or book.routines.uses(
            players.turns,
            players.round_number,
            players.in_last_round,
            players.last_round,
            players.finish_round,
            players.next_turn,
        )
        state.is_deadlocked = NONE if timed or any(face.order.do for face in state.roll.faces) else deadlock
        if state.obey and "goal" in book.endings:
            over, home = (built_in(each, "pauses") for each in (turn_order.is_race_over, turn_order.has_come_home))
            by_score = state.ranking and not rules.cooperative
            winners = NONE if by_score else home
            state.endings.insert(0, Ending(number=turn_order.GOAL, when=over, winners=winners, is_built_in=True))

    def _check_undo(self) -> None:
        routines = self.book.routines
        orders = routines.uses(cards.play, *squares.ADVANCING, *squares.SENDING, questions.ask, players.eliminate)
        if orders or self.has_zones or routines.changes(Square.field("values").items):
            problem = 'meet = "undo" cannot take back cards, questions, the counters of squares or moves within a rule'
            raise LudographError(f'{problem}; use "back" or "block".', ("rules", "meet"))

    def _close(self) -> None:
        book, rules, state = self.book, self._rules, self._state
        lists = [ways for table in set(self._tables) for ways in table.all_ways()]
        most_ways, most_routes = max(map(len, lists)), max((len(way) for ways in lists for way in ways), default=1)
        state.has_forks = most_ways > 1 or most_routes > 1
        state.has_capacities = any(square.capacity for square in state.squares)
        pauses = state.has_forks or any(square.deck for square in state.squares)
        pauses = pauses or bool(self._file.actions or book.routines.cut)
        pauses = pauses or any(book.routines.changes(State.field(name)) for name in ("step", "again"))
        book.most_items = most_routes
        book.rough_size = 0 if rules.rounds else self._rough_size()
        self._set_ranges(pauses)
        sizes = {"pawns": rules.pawns, "squares": len(self.board.nodes), "items": self.columns.longest_list}
        book.close(sizes, pauses=pauses, built_in_moves=rules.pawns * most_ways + 3)

    def _set_ranges(self, pauses: bool) -> None:
        """What belongs to one move tells positions apart only if play can pause within one."""
        rules, state = self._rules, self._state
        state.moves_in_turn = state.passes = SETTLED
        state.streak, state.rethrown = varying(0, 0, (rules.again_limit or 1) - 1), varying(0, 0, rules.rethrows)
        state.throw = varying(NONE, 0, None if pauses or self.scores_by_throw else 0)
        state.moving = state.order = varying(NONE, 0, None if pauses else 0)
        state.stopped = state.owed = varying(0, 0, int(pauses))
        state.origin = varying(0, 0, len(state.squares) if pauses else 0)
        state.passing = varying(0, 0, len(state.squares) if state.walk_on else 0)
        keeps = pauses and bool(state.settle)
        state.moved = state.earned = varying(0, 0, int(keeps))

        def blank(like: Any) -> Any:
            return varying(0, min(like.least, 0), max(like.most, 0)) if keeps else SETTLED

        for seat in state.seats if state.settle else ():
            pawns = [Pawn(place=blank(pawn.place), held=blank(pawn.held)) for pawn in seat.pawns or ()]
            seat.before = Seat(waits=blank(seat.waits), counters=[*map(blank, seat.counters)], pawns=pawns)

    def _rough_size(self) -> int:
        """The ways to put each player's pawns on the squares where moves end, if rivals took no room."""
        size, pawns = self._rules.players, self._rules.pawns
        for table in self._tables:
            ends = {route.end for ways in table.all_ways() for way in ways for route in way if route.end}
            single = sum(self._state.squares[end].capacity == 1 for end in ends)
            roomy = len(ends | {table.start}) - single
            size *= sum(
                comb(single, alone) * comb(roomy + pawns - alone - 1, pawns - alone) for alone in range(pawns + 1)
            )
        return size


def _path(node: Node, data: Attributes) -> KeyPath:
    return ("squares", str(data.get("site", node)))
