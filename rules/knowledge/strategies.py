"""How an agent asks, answers and accuses, and the text for a mix of these."""

from typing import NamedTuple

from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.rules.restrictions import restrictions
from ludograph.rules.schema import Agent, agent_name

# The first of each is what an agent does unless it says otherwise.
ASK = ("random", "least-known")
ANSWER = ("random", "repeat", "least-telling")
ACCUSE = ("certain", "risky")
HIGHER_ORDER = (*ASK[1:], *ANSWER[1:])  # they reason about what others know


class Strategy(NamedTuple):
    ask: str
    answer: str
    accuse: str


def read_strategy(agent: Agent) -> Strategy:
    """Words joined by +, in any order.

    >>> read_strategy("risky+repeat")
    Strategy(ask='random', answer='repeat', accuse='risky')
    """
    if not isinstance(agent, str):
        raise LudographError(f"the function {agent_name(agent)} cannot play a knowledge game; name strategies instead.")
    if restrictions(agent)[1]:
        raise LudographError(
            f"{shown(agent)} cannot play: a knowledge game has no parts to go without; leave that out."
        )
    said = [word.strip() for word in agent.lower().split("+")]
    for word in said:
        if word not in (known := dict.fromkeys((*ASK, *ANSWER, *ACCUSE))):
            raise LudographError(f"{unknown('strategy', word, known).message} Join several with +.")
    chosen = []
    for decision, choices in zip(Strategy._fields, (ASK, ANSWER, ACCUSE), strict=True):
        named = [word for word in choices if word in said and word != "random"]
        if len(named) > 1:
            raise LudographError(f"the agent {shown(agent)} has two ways to {decision}; keep {' or '.join(named)}.")
        chosen.append(named[0] if named else choices[0])
    return Strategy(*chosen)
