"""What the sentences mean by some of their own turns of phrase. A note is printed only if its phrase is."""

import re
from collections.abc import Iterator

from ludograph.design.views.prose.blocks import Step

_ONE_WAY = "A one-way bridge counts only in its own direction."
# A pattern that finds the phrase, the phrase, and what it means.
_NOTES = [
    (
        r"[Ll]ast in the race",
        "Last in the race",
        "You have more steps to go than each other player. In a tie, nobody is.",
    ),
    (r"place in the race", "Place in the race", "1, and 1 more for each player who has fewer steps to go."),
    (r"steps? to go", "Steps to go", "The steps that all of a player's pawns still have to walk, added up."),
    (
        r"set aside|aside for good",
        "Set aside",
        "Such a piece is out of play, but still its owner's, whoever took it off.",
    ),
    (
        r"top pile",
        "Top pile",
        "A deck is one shuffled pile, unless cards have been put on top of it or under it. Each such lot is a pile.",
    ),
    (
        r"(near|far) end|way back",
        "Near end, far end",
        "A bridge leads from its near end to its far end, and its way back the other way. One that is at a site, "
        "or leads out of it, has its near end there. With no direction given, that is the end which comes first in "
        "the list of sites, or the one that a one-way bridge leads from.",
    ),
    (
        r"(can|cannot) be crossed",
        "Can be crossed",
        "It has not been removed, and is not one-way in the other direction.",
    ),
    (r"[Rr]emove .* from the board", "Removed bridges", "They no longer count among the bridges, in any rule."),
    (r"next to ", "Next to", "A site is next to another if a bridge that can be crossed leads from that other to it."),
    (
        r"within reach",
        "Within reach",
        f"The site itself, and all that such bridges lead to, however many it takes, nearest first. {_ONE_WAY}",
    ),
    (
        r"on the line from",
        "Line",
        "The sites that you come to, one after another, over bridges in that direction. It leaves out the site where "
        "it starts, and stops before the first bridge that does not count.",
    ),
    (r"towards ", "Towards", "Follow bridges in that direction. If they give out, the site is nowhere."),
    (
        r"the distance from",
        "Distance",
        f"The fewest bridges, or the least that they count as. With no way, it is \u22121. {_ONE_WAY}",
    ),
    (r"longest trail", "Trail", f"A way that crosses no bridge twice, though it may pass a site again. {_ONE_WAY}"),
    (
        r"a wave reaches",
        "Wave",
        "It reaches its start, and then each site that it is spread to, in that order, once for each time. A site "
        "spreads it only once, and it never comes back to such a site.",
    ),
    (
        r"[Mm]erge ",
        "Merge",
        "The two become one site, which either name then means. It has the bridges and pawns of both. Bridges between "
        "them go, and parallel ones become one unless they are kept apart. Where both have pieces, those of the first "
        "return to the supply.",
    ),
    (r"(is|are) out of the game", "Players", "Those who are out do not count as players in any rule."),
    (r"after a trial", "Trial", "Imagine the step done, look at the result, and take it back. Nothing changes."),
    (
        r"the first (?!entry)|in their order",
        "First",
        "Things come in the order in which these rules list them, and players by seat. If there is none, it is 0 or "
        "nothing.",
    ),
    (r"the (smallest|largest)(,| less| \w+ of the| of the)", "Smallest, largest", "Of no values at all, it is 0."),
    (
        r" entry of ",
        "Position in a list",
        "The first entry is at position 0. If a list is too short, take its last entry; below 0, its first.",
    ),
    (
        r"the list \(",
        "Comparing lists",
        "Compare their first entries. Only if those are equal, compare the next, and so on.",
    ),
    (
        r"[Ff]or each (?!\w+ that a wave)",
        "For each",
        "List them all first, so that the steps cannot change the list. Then take them in order: players by seat from "
        "seat 1, unless the rule says otherwise, and other things as these rules list them.",
    ),
    (
        r"[Ss]top repeating",
        "Stop repeating",
        "Leave the innermost \u201crepeat\u201d or \u201cfor each\u201d that this step stands under.",
    ),
    (r"[Cc]hooses? .*\. Call it|as chosen by", "Nothing to choose from", "The choice is then 0, nobody or nothing."),
    (
        r"is connected|not connected",
        "Connected",
        f"A way leads from the first to the second, over any number of bridges. {_ONE_WAY}",
    ),
]
_WHICH_PAWN = Step(
    "Where a rule does not say which, the one that is moving; if none is, its player picks.", lead="Pawn."
)


def notes_on(text: str, *, has_many_pawns: bool) -> Iterator[Step]:
    yield from (Step(meaning, lead=f"{phrase}.") for pattern, phrase, meaning in _NOTES if re.search(pattern, text))
    if has_many_pawns and re.search(r"[Mm]ove (.* pawn )?(forward|back)|Go straight", text):
        yield _WHICH_PAWN
