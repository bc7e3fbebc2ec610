"""Prose that quotes results fails once they no longer bear it out."""

import pytest

from discrel import DiscrelError
from discrel.runner.quotes import Quotes, unbroken


@pytest.fixture
def quotes(tmp_path):
    (tmp_path / "claims.csv").write_text(
        "claim,verdict,depends_on\nS1,replicated,\nS4,contradicted,a; b\nB7,inconclusive,\nC1,replicated,\n"
    )
    (tmp_path / "one.csv").write_text(
        "experiment,language,system,metric,relation,value,low,high,n,paper\n"
        "test,fr,A,accuracy,all,34.56,28.1,40.9,259,37.3\n"
        "test,fr,A,gain,all,0.8,-2.9,4.4,259,\n"
    )
    return Quotes(tmp_path)


@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("{result}`one / test / A @ above 25`", "34.6\u00a0[28.1,\u00a040.9]"),
        ("{result}`one / test / A @ paper` {result}`one / test / A @ whole`", "37.3 35\u00a0[28,\u00a041]"),
        ("{result}`one / test / A / gain @ across 0 @ value`", "0.8"),
        ("{verdict}`B7 inconclusive` {tally}`replicated`", "{ref}`B7, inconclusive <claim-b7>` 1"),
        (
            "{verdict}`S4 contradicted` {tally}`reversed`",
            "{ref}`S4, contradicted <claim-s4>`, but the reverse with a or with b 1",
        ),
    ],
)
def test_a_role_is_filled(quotes, role, text):
    assert quotes.filled(role) == text


@pytest.mark.parametrize(
    "role",
    [
        "{verdict}`B7 replicated`",
        "{tally}`replicatde`",
        "{result}`one / test / B`",
        "{result}`one / test / A @ above 30`",
        "{result}`one / test / A @ below 40`",
        "{result}`one / test / A @ across 25`",
        "{result}`one / test / A / gain @ paper`",
    ],
)
def test_a_role_that_the_results_do_not_bear_out_fails(quotes, role):
    with pytest.raises(DiscrelError, match="The book"):
        quotes.filled(role)


def test_stored_claims_open_without_the_choices_that_reverse_them(tmp_path):
    (tmp_path / "claims.csv").write_text("claim,verdict,paper,ours\nS1,replicated,a,b\n")
    filled = Quotes(tmp_path).filled("{verdict}`S1 replicated` {tally}`reversed`")
    assert filled == "{ref}`S1, replicated <claim-s1>` 0"


def test_only_intervals_are_kept_on_one_line():
    text = "by −1.2 [−1,000.5, 3.0] or in [0.1, 0.2], at rates [20, 40]"
    assert (
        unbroken(text).replace("\u00a0", "~") == "by −1.2~[−1,000.5,~3.0] or in [0.1,~0.2], at rates [20, 40]"
    )
