"""Numbers as people read them, with no more digits than their error supports."""

import math

from ludograph.analysis.result import Estimate
from ludograph.design.answers.metric_patterns import is_share

_COUNTS = ("findings.count", ".min", ".mode", "length.median", "length.q90", "length.q99", ".break_even", ".cost")


def write(metric: str, estimate: Estimate, *, change: bool = False, decimals: int = 2, bounds: bool = True) -> str:
    """'39.23', '50.8%', '28.97 ± 0.03' or '33 (31 to 34)'. A change has a sign, and in a share it is in points."""
    value, low, high = estimate
    if value is None:
        return "never" if metric.endswith(".break_even") else "none"
    sign = "+" if change else ""
    scale, unit = (100, " points" if change else "%") if is_share(metric) else (1, "")
    if not is_share(metric) and metric.endswith(_COUNTS):
        return _count(value, sign) + (_doubt(metric, value, low, high, sign) if bounds else "")

    value, error = scale * value, scale * estimate.error
    if abs(value) <= error < 1e-7 or not (value or error):
        return "0" if change else f"0{unit}"
    if 0 < abs(value) < 10.0 ** (1 - decimals):
        decimals = min(1 - math.floor(math.log10(abs(value))), 12)
    if not math.isfinite(error):
        return f"{value:{sign},.{decimals}f}{' ± ?' if bounds else ''}{unit}"
    if error < 10.0**-decimals / 20 and error < 1e-5:
        return f"{value:{sign},.{decimals}f}{unit}"
    supported = max(0, -math.floor(math.log10(error / 2)))
    if not bounds:
        return f"{value:{sign},.{min(decimals, supported)}f}{unit}"
    form = f"{sign},.{supported}f"
    if span := _span(metric, estimate, form, change=change):
        return f"{value:{form}}{unit} ({span})"
    return f"{value:{form}} ± {error:,.{supported}f}{unit}"


def _span(metric: str, estimate: Estimate, form: str, *, change: bool) -> str:
    """The interval by its ends, where ± would reach past what is possible."""
    value, low, high = estimate
    assert value is not None and low is not None and high is not None
    if not is_share(metric):  # an interval that was cut off, as a length's is at 0, is lopsided
        is_even = change or math.isclose(value - low, high - value, rel_tol=0.01)
        return "" if is_even else f"{low:{form}} to {high:{form}}"
    floor = -1 if change else 0
    if floor + estimate.error < value < 1 - estimate.error:
        return ""
    least, most = f"{100 * max(low, floor):{form}}", f"{100 * min(high, 1):{form}}"
    if (low <= floor) == (high >= 1):
        return f"{least} to {most}"
    return f"at most {most}" if low <= floor else f"at least {least}"


def _count(number: float, sign: str) -> str:
    return f"{number:{sign},.{0 if number == int(number) else 2}f}" if number else "0"


def _doubt(metric: str, value: float, low: float | None, high: float | None, sign: str) -> str:
    """What else a simulated count may be. A range that ends at the count itself would read as a riddle."""
    if low == high or (sign and None in (low, high)):
        return ""
    if low is None or high is None:
        return " (maybe fewer)" if low is None else " (maybe more)"
    if metric.endswith(".min") and not sign:
        return " seen, maybe fewer"
    if low < value < high:
        return f" ({_count(low, sign)} to {_count(high, sign)})"
    other, way = (low, "down") if low < value else (high, "up")
    return f" (or {_count(other, sign)})" if abs(other - value) <= 1 else f" (or {way} to {_count(other, sign)})"
