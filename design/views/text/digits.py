"""Numbers as people read them, with no more digits than their error supports."""

import math

from ludograph.analysis.result import Estimate
from ludograph.design.answers.metric_patterns import is_share

_COUNTS = (".min", ".mode", "length.median", "length.q90", "length.q99", ".break_even", ".cost")


def write(metric: str, estimate: Estimate, *, change: bool = False, decimals: int = 2, bounds: bool = True) -> str:
    """'39.23', '50.8%', '28.97 ± 0.03' or '33 (32 to 33)'. A change has a sign, and in a share it is in points."""
    value, low, high = estimate
    if value is None:
        return "never" if metric.endswith(".break_even") else "none"
    sign = "+" if change else ""
    scale, unit = (100, " points" if change else "%") if is_share(metric) else (1, "")
    if not is_share(metric) and metric.endswith(_COUNTS):
        numbers = ["?" if n is None else f"{n:{sign},.{0 if n == int(n) else 2}f}" if n else "0" for n in estimate]
        return numbers[0] if low == high or not bounds else f"{numbers[0]} ({numbers[1]} to {numbers[2]})"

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
    if is_share(metric) and not change and low is not None and high is not None and not error < value < 100 - error:
        return f"{value:.{supported}f}% ({100 * low:.{supported}f} to {100 * high:.{supported}f})"
    return f"{value:{sign},.{supported}f} ± {error:,.{supported}f}{unit}"
