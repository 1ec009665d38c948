"""The compiled turn loop and strategies. A strategy sees the deal only through what its player knows."""

from typing import Any, NamedTuple, cast

from numpy import uint64

from ludograph.analysis.knowledge import clue_kernel, model_kernel
from ludograph.analysis.knowledge.clue_kernel import Clues
from ludograph.analysis.knowledge.kernel_basics import NOBODY, KernelRules, Reply, lowest, number
from ludograph.analysis.knowledge.model_kernel import Worlds, open_cards
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import ByType, Function, as_kernel, inlined, kernel
from ludograph.rules.jit.primitives import count_bits
from ludograph.rules.jit.splitmix import GOLDEN, mixed

# Places in the lists of `rules/knowledge/strategies.py`.
_ASK, _ANSWER, _ACCUSE = range(3)
_RANDOM = 0
_LEAST_TELLING = 2
_RISKY = 1
# Columns of a game's outcome, and of a recorded turn. The latter go on with each player's possible envelope cards.
ROUNDS, TURNS, WINNER, WRONG, UNANSWERED, CAPPED = range(6)
BY, ASKED, SHOWER, CARD, ACCUSED, POSSIBLE = range(6)


class Players(NamedTuple):
    rules: KernelRules
    knowledge: Clues | Worlds
    cost: Array  # by card, for one decision
    envelopes: Array  # for one decision


class Games(NamedTuple):
    """One row for each game."""

    hands: Array  # by owner
    luck: Array
    strategies: Array  # by seat and decision
    outcomes: Array


def _either(on_the_model: Function) -> Function:
    """In a kernel: this function or its namesake for clues, by the type of knowledge. Only the one in use compiles."""
    on_clues = getattr(clue_kernel, on_the_model.__name__)
    return cast(Function, ByType(on_clues, as_kernel(on_the_model)))


begin = _either(model_kernel.begin)
hear_pass = _either(model_kernel.hear_pass)
hear_show = _either(model_kernel.hear_show)
hear_nowin = _either(model_kernel.hear_nowin)
hear_wrong_accusation = _either(model_kernel.hear_wrong_accusation)
envelope_cards = _either(model_kernel.envelope_cards)
few_envelopes = _either(model_kernel.few_envelopes)
known_of = _either(model_kernel.known_of)
outgrown = _either(model_kernel.outgrown)


@kernel
def _random(luck: Any, key: Any) -> Any:
    """Each choice has luck of its own, so it says nothing of any other."""
    return mixed(uint64(luck) + uint64(key) * uint64(GOLDEN))


@kernel
def _cheapest(table: Players, cards: int, luck: Any) -> int:
    """One of the cards that cost least, at random."""
    best, least, luckiest = 0, 0.0, uint64(0)
    while cards:
        cost, draw = table.cost[number(cards)], _random(luck, table.rules.card_keys[number(cards)])
        if not best or cost < least or (cost == least and draw > luckiest):
            best, least, luckiest = lowest(cards), cost, draw
        cards &= cards - 1
    return best


@inlined
def _ask(table: Players, player: int, strategy: int, luck: Any) -> int:
    rules, cost = table.rules, table.cost
    still_open = open_cards(rules, envelope_cards(table.knowledge, table.rules, player))
    for card in range(len(cost)):
        cost[card] = 0
    for other in range(rules.players):
        if strategy != _RANDOM and other != player:
            known = known_of(table.knowledge, rules, player, other)[1] & still_open
            for card in range(len(cost)):
                cost[card] += (known >> card) & 1
    asked = 0
    for category in rules.categories:
        asked |= _cheapest(table, category & still_open or category, luck)
    return asked


@inlined
def _answer(table: Players, player: int, asker: int, matches: int, strategy: int, luck: Any) -> int:
    rules = table.rules
    if rules.first_match or count_bits(matches) == 1:
        return lowest(matches)
    ruled_out = 0 if strategy == _RANDOM else known_of(table.knowledge, rules, player, asker)[0]
    for category in rules.categories:
        card = matches & category
        if card:
            left_open = (count_bits(category & ~ruled_out) - 1) / count_bits(category)
            table.cost[number(card)] = -left_open if strategy == _LEAST_TELLING and not matches & ruled_out else 0
    return _cheapest(table, matches & ruled_out or matches, luck)


@inlined
def _accuse(table: Players, player: int, strategy: int, luck: Any) -> tuple[int, bool]:
    """The cards named, if any, and whether the player is sure."""
    found = table.envelopes[: 3 if strategy == _RISKY else 2]
    count = few_envelopes(table.knowledge, table.rules, player, found)
    if count == 1 or count == len(found):
        return found[0] if count == 1 else 0, count == 1
    return min(found[0], found[1]) if luck & uint64(1) else max(found[0], found[1]), False


@inlined
def _go_round(table: Players, hands: Array, asker: int, asked: int, strategies: Array, luck: Any) -> Reply:
    rules = table.rules
    for step in range(1, rules.players):
        player = (asker + step) % rules.players
        matches = hands[player] & asked
        if matches:
            card = _answer(table, player, asker, matches, strategies[player, _ANSWER], luck)
            answer = Reply(asker, asked, player, card)
            hear_show(table.knowledge, rules, answer)
            return answer
        hear_pass(table.knowledge, rules, player, asked)
    return Reply(asker, asked, NOBODY, 0)


@inlined
def _turn(table: Players, hands: Array, player: int, strategies: Array, luck: Any) -> tuple[Reply, int]:
    """The question with its answer, and the cards accused."""
    rules, envelope = table.rules, hands[table.rules.players]
    asked = _ask(table, player, strategies[player, _ASK], _random(luck, _ASK))
    answer = _go_round(table, hands, player, asked, strategies, _random(luck, _ANSWER))
    accused, sure = _accuse(table, player, strategies[player, _ACCUSE], _random(luck, _ACCUSE))
    if accused != envelope:
        if rules.nowin and not sure:
            hear_nowin(table.knowledge, rules, player)
        if accused:
            hear_wrong_accusation(table.knowledge, rules, player, accused, envelope)
    return answer, accused


@inlined
def _game(
    table: Players, hands: Array, strategies: Array, luck: Any, outcome: Array, record: Array, stop: Array
) -> None:
    rules, out = table.rules, 0
    begin(table.knowledge, rules, hands)
    outcome[WINNER] = NOBODY
    for tick in range(rules.most_turns):
        player = tick % rules.players
        if (out >> player) & 1:
            continue
        answer, accused = _turn(table, hands, player, strategies, _random(luck, tick))
        if outcome[TURNS] < len(record):
            _note(table, record[outcome[TURNS]], answer, accused)
        outcome[ROUNDS] = tick // rules.players + 1
        outcome[TURNS] += 1
        outcome[UNANSWERED] += answer.shower == NOBODY
        if accused == hands[rules.players]:
            outcome[WINNER] = player
        elif accused:
            outcome[WRONG] += 1
            out |= 1 << player
        if outcome[WINNER] != NOBODY or count_bits(out) == rules.players or outgrown(table.knowledge) or stop[0]:
            return
    outcome[CAPPED] = True


@inlined
def _note(table: Players, row: Array, answer: Reply, accused: int) -> None:
    row[BY], row[ASKED], row[SHOWER], row[CARD] = answer
    row[ACCUSED] = accused
    for player in range(table.rules.players):
        row[POSSIBLE + player] = envelope_cards(table.knowledge, table.rules, player)


@kernel
def play(table: Players, games: Games, record: Array, stop: Array) -> bool:
    """False if the model outgrew its room."""
    for at in range(len(games.luck)):
        if not (stop[0] or outgrown(table.knowledge)):
            _game(table, games.hands[at], games.strategies[at], games.luck[at], games.outcomes[at], record, stop)
    return not outgrown(table.knowledge)
