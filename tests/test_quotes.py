"""Prose that quotes results fails once they no longer bear it out."""

import pytest

from discrel import DiscrelError
from discrel.runner.quotes import Quotes, unbroken


@pytest.fixture
def quotes(tmp_path):
    (tmp_path / "claims.csv").write_text(
        "claim,verdict,depends_on\nS1,replicated,\nS8,contradicted,a; b\nB7,inconclusive,\nC2,replicated,\n"
    )
    header = "experiment,language,system,metric,relation,value,low,high,n,paper\n"
    (tmp_path / "robustness.csv").write_text(
        header + "S8 under a,en,selected ≤ all features,deciding,all,0,-1,1,9,\n"
        "S8 under b,en,selected ≤ all features,deciding,all,0,-2,2,9,\n"
        "B7 under a,fr,AddPred+selec > NatOnly,deciding,all,0,-4,4,9,\n",
        encoding="utf-8",
    )
    (tmp_path / "confirmation.csv").write_text(
        header + "C2 under accuracy,en,AddPred+selec ≤ NatOnly,deciding,all,0,-4,4,9,\n", encoding="utf-8"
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
        (
            "{verdict}`B7 inconclusive` {tally}`replicated`",
            "{ref}`B7, inconclusive <claim-b7>` and unchanged 1",
        ),
        (
            "{verdict}`S8 contradicted` {tally}`reversed`",
            "{ref}`S8, contradicted <claim-s8>`, but reversed: "
            "it is replicated under “a” and replicated under “b” 1",
        ),
        ("{verdict}`C2 replicated moves`", "{ref}`C2, replicated <claim-c2>`, but it moves"),
        ("{tally}`moves` {tally}`moves C` {tally}`unchanged` {tally}`replicated D`", "0 1 1 0"),
    ],
)
def test_a_role_is_filled(quotes, role, text):
    assert quotes.filled(role) == text


@pytest.mark.parametrize(
    "role",
    [
        "{verdict}`B7 replicated`",
        "{verdict}`C2 replicated unchanged`",
        "{verdict}`D1 replicated`",
        "{tally}`replicatde`",
        "{tally}`replicated E`",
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
    assert filled == "{ref}`S1, replicated <claim-s1>`, with no other choice tried 0"


def test_only_intervals_are_kept_on_one_line():
    text = "by −1.2 [−1,000.5, 3.0] or in [0.1, 0.2], at rates [20, 40]"
    assert (
        unbroken(text).replace("\u00a0", "~") == "by −1.2~[−1,000.5,~3.0] or in [0.1,~0.2], at rates [20, 40]"
    )
