"""The throw"""

from ludograph.rules.engine.records import ThrowTest
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import TEXT, Constant
from ludograph.rules.language.vocabulary import Words

word = Words()


@word("roll", says="the roll")
def roll(s: State) -> int:
    """The total of the dice. Where the roll is a deck, how far the card moves."""
    return s.throw.roll


@word("double", says="the throw is a double")
def double(s: State) -> bool:
    """Whether two or more dice all show the same."""
    return s.throw.double


@word("high", says="the highest die")
def high(s: State) -> int:
    """The highest die."""
    return s.throw.high


@word("low", says="the lowest die")
def low(s: State) -> int:
    """The lowest die."""
    return s.throw.low


@word("card", says="the name of the card drawn as the roll")
def card(s: State) -> str:
    """The card's name, where the roll is a deck."""
    return s.throw.card


word.phrase("none", Constant(TEXT, ""), "The value of `card` after a throw of dice.", says="none")


@inlined
def face_meets(s: State, test: ThrowTest) -> bool:
    return test.faces[s.throw.number]
