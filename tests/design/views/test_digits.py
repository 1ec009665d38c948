import pytest

from ludograph.analysis.result import Estimate, around
from ludograph.design.views.text.digits import write


@pytest.mark.parametrize(
    ("metric", "estimate", "text"),
    [
        ("length.mean", around(39.2251223, 1e-12), "39.23"),
        ("length.mean", around(39.2251223, 0.049), "39.23 ± 0.05"),
        ("length.mean", around(39.2251223, 4.1), "39 ± 4"),
        ("length.mean", Estimate(39.0), "39.00 ± ?"),
        ("length.mean", Estimate(), "none"),
        ("length.median", Estimate(33, 32, 33), "33 (or 32)"),
        ("win.1", around(0.50791, 0.001), "50.79 ± 0.10%"),
        ("capped", Estimate(1.0, 0.9962, 1.0), "100.0% (at least 99.6)"),
        ("endless", around(1.234e-7), "0.000012%"),
    ],
)
def test_only_the_digits_that_the_error_supports(metric, estimate, text):
    assert write(metric, estimate) == text
