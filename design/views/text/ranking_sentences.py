"""What many variants show, in a designer's words."""

from collections.abc import Iterator, Sequence

from ludograph.analysis.result import Estimate, Result
from ludograph.boards.support.errors import counted, listing
from ludograph.design.answers.comparison import Comparison, Question, Variant, within_noise
from ludograph.design.answers.goals import Goal, Target
from ludograph.design.answers.metric_patterns import is_share, largest, matching
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.metric_labels import phrase
from ludograph.design.views.text.sentence_parts import all_of, brief, differ_in_players, from_to, moved, value
from ludograph.rules.edits.syntax import parse

FLAGS = {
    "failed": "fails",
    "endless": "may never end",
    "capped": "reaches the cap",
    "stalled": "stalls",
    "drawn": "is often drawn",
    "shared": "often has a shared win",
    "lost": "is never won",
}
_EVIDENCE = {"stalled": "stalled", "drawn": "draw", "shared": "win.shared", "lost": "win.any"}
_NAMED = 5  # rows that a warning names


def of_question(found: Comparison, question: Question) -> list[str]:
    if question.verb in ("suggest", "tune"):
        assert question.goal is not None
        return list(_of_search(found, question, question.goal))
    if question.verb == "sweep" and question.goal:
        return [*_of_sweep(found, question, question.goal), *_of_other_metrics(found, question, question.goal)]
    singles = [each for each in found.variants if not each.flag and not _is_pair(question, each)]
    sentences: list[str] = []
    for pattern in question.metrics:
        sentences += _of_effects(found, singles, pattern, in_detail=not sentences)
    if question.verb == "ablate":
        sentences += [*_of_odd_slides(found, singles), *_of_pairs(found, question.metrics[0])]
    return sentences or ["No variant gives a game that ends properly."]


def warnings(found: Comparison, question: Question) -> list[str]:
    """Those of the base, and why each flagged row is flagged."""
    told = list(found.base.warnings)
    flagged = [each for each in found.variants if each.flag]
    told += [_why_flagged(found.base, each) for each in flagged[:_NAMED]]
    if more := len(flagged[_NAMED:]):
        told.append(f"{counted(more, 'more row')} {'is' if more == 1 else 'are'} marked; --json says why.")
    others: dict[str, list[str]] = {}
    for each in found.variants:
        for warning in () if each.flag else each.result.warnings:
            others.setdefault(warning, []).append(each.name)
    own = [f"With {listing(rows, 3)}: {warning}" for warning, rows in others.items() if warning not in told]
    told += own[:_NAMED]
    for flag, words in FLAGS.items():
        if passed := ["; ".join(each.edits) for each in question.flagged if each.flag == flag]:
            told.append(f"Not ranked, as the game {words}: {counted(len(passed), 'candidate')} ({listing(passed, 4)}).")
    return told


def _why_flagged(base: Result, row: Variant) -> str:
    flagged = f"{row.name} {FLAGS[row.flag]}"
    if metric := _EVIDENCE.get(row.flag):
        return f"{flagged}: {brief(row.result, metric)} of games, against {brief(base, metric)} in the base."
    why = next((warning for warning in row.result.warnings if warning not in base.warnings), "")
    if row.flag == "endless" and why.startswith("The game "):  # it says the flag itself
        return row.name + why.removeprefix("The game")
    return f"{flagged}: {why}" if why else f"{flagged}."


def is_in_rounds(found: Comparison, metric: str) -> bool:
    """Whether the unit needs saying: where rows differ in their players, fewer rounds may be more turns."""
    return metric.startswith("length.") and differ_in_players(found.base, *(each.result for each in found.variants))


def _unit(found: Comparison, metric: str) -> str:
    return " rounds" if is_in_rounds(found, metric) else ""


def _is_pair(question: Question, variant: Variant) -> bool:
    return question.verb == "ablate" and len(variant.edits) > 1


def _of_effects(found: Comparison, rows: Sequence[Variant], pattern: str, *, in_detail: bool) -> Iterator[str]:
    measured = [row for row in rows if largest(pattern, row.change)]

    def size(pair: tuple[Variant, str]) -> float:
        return round(abs(pair[0].change[pair[1]].value or 0), 10)

    by_row = ([(row, name) for name in matching(pattern, row.change) if moved(row, name)] for row in measured)
    clear = [max(pairs, key=size) for pairs in by_row if pairs]
    if not clear:
        if measured:
            which = f"With {measured[0].name}" if len(measured) == 1 else f"In {all_of(len(measured), 'variants')}"
            yield f"{which}, {phrase(pattern)} {_stays(found)}."
        return
    row, name = max(clear, key=size)
    figures = from_to(found.base, row, name) + _unit(found, name)
    if len(rows) > 1:
        yield _capital(f"{phrase(name)} changes most with {row.name}: {figures}.")
    else:
        yield f"With {row.name}, {phrase(name)} changes{' most' if name != pattern else ''}: {figures}."
    if in_detail and len(rows) > 2 and name == pattern:
        rises = sum((row.change[name].value or 0) > 0 for row, name in clear)
        counts = {"rises": rises, "falls": len(clear) - rises, _stays(found): len(measured) - len(clear)}
        ways = listing(f"{way} in {count:,}" for way, count in counts.items() if count)
        yield f"Of {len(measured):,} variants, {phrase(name)} {ways}."


def _stays(found: Comparison) -> str:
    return "stays within noise" if found.base.games else "stays as it is"


def _of_odd_slides(found: Comparison, rows: Sequence[Variant]) -> Iterator[str]:
    """A slide that works against its direction is what a designer would not guess."""
    for row in rows:
        edit = parse(row.edits[0])
        if edit.kind == "slide" and moved(row, "length.mean"):
            board = found.base.game.board
            foot, end = (board.index[board.named(place)[0]] for place in edit.places)
            if (end < foot) == ((row.change["length.mean"].value or 0) > 0):
                way, effect = ("backwards", "longer") if end < foot else ("forwards", "shorter")
                figures = from_to(found.base, row, "length.mean")
                yield f"The slide from {edit.places[0]} leads {way}, yet games are {effect} without it ({figures})."


def _of_pairs(found: Comparison, pattern: str) -> Iterator[str]:
    pairs = [(row, name) for row in found.variants if not row.flag and (name := largest(pattern, row.interaction))]
    clear = [(row, name) for row, name in pairs if not within_noise(row.interaction[name])]
    for row, name in clear[:1]:
        amount = write(name, row.interaction[name], change=True)
        yield f"The strongest interaction is of {listing(row.edits)}: {amount} beyond the sum of their own changes."
    if pairs and not clear:
        yield f"No pair interacts{' by more than noise' if found.base.games else ''}."


def _of_sweep(found: Comparison, question: Question, goal: Goal) -> Iterator[str]:
    if not (best := found.best):
        yield f"No value gives a game that ends properly and has {listing(map(phrase, goal.metrics))}."
        return
    if goal.targets:
        meeting = [each.name for each in found.variants if each.meets]
        yield (
            f"The targets are met with {listing(meeting, 8)}."
            if meeting
            else f"No row meets the targets; {best.name} comes nearest."
        )
    if (metric := goal.objective) and not goal.targets:
        yield from _of_extremes(found, metric, goal.sign)
    elif metric and best.meets:
        end, figure = "lowest" if goal.sign > 0 else "highest", _figure(best, metric) + _unit(found, metric)
        yield f"Of the rows that meet the targets, {phrase(metric)} is {end} with {best.name}: {figure}."
    yield from _of_rivals(found, question, goal, best)


def _of_other_metrics(found: Comparison, question: Question, goal: Goal) -> Iterator[str]:
    for metric in question.metrics:
        if "*" not in metric and metric not in goal.metrics:
            yield from _of_extremes(found, metric, 1)


def _of_extremes(found: Comparison, metric: str, sign: int) -> Iterator[str]:
    """With a sign of -1, the highest row is named first."""
    sound = (each for each in found.variants if not each.flag)
    if not (known := [each for each in sound if value(each.result, metric) is not None]):
        return
    first, last = (pick(known, key=lambda each: _rounded(sign, each, metric)) for pick in (min, max))
    one, other = (_figure(each, metric) + _unit(found, metric) for each in (first, last))
    if _rounded(sign, first, metric) == _rounded(sign, last, metric):
        yield _capital(f"{phrase(metric)} is {one} {'in every row' if len(known) > 1 else f'with {first.name}'}.")
    else:
        ends = ("lowest", "highest")[::sign]
        extremes = f"{ends[0]} with {first.name}: {one}, and {ends[1]} with {last.name}: {other}"
        yield _capital(f"{phrase(metric)} is {extremes}.")


def _rounded(sign: int, row: Variant, metric: str) -> float:
    return float(f"{sign * (value(row.result, metric) or 0):.11g}")


def _of_search(found: Comparison, question: Question, goal: Goal) -> Iterator[str]:
    noun = "edit" if question.verb == "suggest" else "candidate"
    tried, only = counted(question.considered, noun), f"The only {noun}" if question.considered == 1 else ""
    if not (best := found.best):
        gives = f"{only} does not give" if only else f"None of the {tried} gives"
        yield f"{gives} a game that ends properly and has {listing(map(phrase, goal.metrics))}."
        return
    targets = "target" if len(goal.targets) == 1 else "targets"
    if not goal.targets:
        yield f"{only or f'The best of {tried}'} is {best.name}."
    elif best.meets:
        sure = not found.base.games or all(each.is_settled(best.result.metrics[each.metric]) for each in goal.targets)
        yield f"The {targets} {'can' if sure else 'may'} be met: {best.name}."
    else:
        were = "was" if len(goal.targets) == 1 else "were"
        yield f"The {targets} {were} not reached. {only or f'The nearest of {tried}'} is {best.name}."
    if metric := goal.objective:
        change = best.change.get(metric, Estimate())
        figures = _figure(best, metric) if change.value is None else from_to(found.base, best, metric)
        yield _capital(f"{phrase(metric)}: {figures}.")
        if not goal.targets and change.value is not None and (within_noise(change) or goal.sign * change.value > 0):
            yield f"That is no {'clear ' if found.base.games else ''}gain on the game as it is."
    for target in goal.targets:
        yield _of_target(best, target)
    yield from _of_rivals(found, question, goal, best)


def _of_target(best: Variant, target: Target) -> str:
    figure = best.result.metrics[target.metric]
    scale, unit = (100, "%") if is_share(target.metric) else (1, "")
    wanted = f"{scale * target.value:g}{unit}"
    wanted = f"{wanted} ± {scale * target.tolerance:g}" if target.relation == "=" else f"{target.relation} {wanted}"
    verdict = "meets" if target.is_met(figure) else "misses"
    doubt = "" if target.is_settled(figure) or not best.result.games else ", as far as these games can tell"
    return _capital(f"{phrase(target.metric)} is {_figure(best, target.metric, 3)}, which {verdict} {wanted}{doubt}.")


def _of_rivals(found: Comparison, question: Question, goal: Goal, best: Variant) -> Iterator[str]:
    if question.as_good and goal.objective:
        rivals = listing((found.variants[at].name for at in question.as_good), 4)
        yield f"In {phrase(goal.objective)}, these games cannot tell {best.name} from {rivals}; more --games may."


def _figure(variant: Variant, metric: str, decimals: int = 2) -> str:
    return write(metric, variant.result.metrics[metric], decimals=decimals)


def _capital(sentence: str) -> str:
    """The name of a metric stays as it is typed."""
    return sentence if "." in sentence.partition(" ")[0] else sentence[0].upper() + sentence[1:]
