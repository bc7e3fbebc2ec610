"""The tolerance that nbval gives the encoder notebooks lets noise pass, and nothing more."""

import pytest
from approximate import ApproximateOutput

STORED = "It gains −4.0 [−14.0, 6.0] points on 1,200 examples, until 40 [9 or more]."


@pytest.mark.parametrize(
    ("old", "new", "is_equal"),
    [
        ("−4.0 [−14.0, 6.0]", "−1.5 [−11.0, 8.0]", True),
        ("−4.0 [−14.0, 6.0]", "−0.5 [−40.0, 40.0]", False),
        ("−4.0", "4.0", False),
        ("1,200", "1,202", False),
        ("40 [9 or more]", "58 [7 or more]", True),
        ("gains", "loses", False),
        (", until 40 [9 or more]", "", False),
    ],
)
def test_only_a_small_change_of_a_figure_passes(old, new, is_equal):
    stored, computed = ApproximateOutput(STORED), ApproximateOutput(STORED.replace(old, new))
    # nbval asks whether they differ.
    assert (stored != computed) is not is_equal
