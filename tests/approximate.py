"""The comparison of an encoder notebook's outputs, within a tolerance.

An encoder's last bits differ between processors, and on the sample that changes some predictions. The fewer
examples a figure rests on, the further it then moves, so its own interval gives its tolerance.
"""

import re

import pytest

# An estimate may move by this share of its interval's width, and any number by one point.
SHARE_OF_WIDTH = 0.15
POINTS = 1.0

NUMBER = r"−?\d+(?:,\d{3})*(?:\.\d+)?"
# A number, with the interval that may follow it in a sentence or in a table's cell.
FIGURE = re.compile(rf"(?P<value>{NUMBER})(?:(?: |<br><small>)\[(?P<interval>[^\]]*)\])?")
CLOSED_INTERVAL = re.compile(rf"({NUMBER}), ({NUMBER})")


def as_number(text):
    return float(text.replace("−", "-").replace(",", ""))


def tolerance(interval):
    if not interval:
        return POINTS
    ends = CLOSED_INTERVAL.fullmatch(interval)
    if not ends:
        # As in "40 [9 or more]", the sample does not bound this figure.
        return float("inf")
    return max(POINTS, SHARE_OF_WIDTH * (as_number(ends[2]) - as_number(ends[1])))


class ApproximateOutput(str):
    """A cell's stored output, which equals a new one with the same words and nearly the same figures."""

    def __eq__(self, new):
        if FIGURE.sub("#", self) != FIGURE.sub("#", new):
            return False
        stored = [
            pytest.approx(as_number(value), abs=tolerance(interval))
            for value, interval in FIGURE.findall(self)
        ]
        return [as_number(value) for value, _ in FIGURE.findall(new)] == stored

    def __ne__(self, new):
        return not self == new
