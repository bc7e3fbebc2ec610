"""What the chapters on Braud and Denis's methods all record and say."""

from collections.abc import Mapping

import pandas as pd
from IPython.display import display

from discrel.evaluation.braud_denis import ONE_DRAW, REPEATED
from discrel.evaluation.choices import choices, inner_and_outer, inner_curve
from discrel.evaluation.gains import BASELINE, gains, paired_t_tests
from discrel.evaluation.nested import Outcome
from discrel.evaluation.scores import difference, scores
from discrel.report import tables
from discrel.report.formats import side_of_zero
from discrel.report.page import Page

Outcomes = Mapping[str, Outcome]


def record_outcomes(page: Page, outcomes: Outcomes) -> None:
    """Under each protocol: "scores", "gain", "choices" and "inner and outer"; and the paper's "t-test"."""
    for protocol, outcome in outcomes.items():
        page.record(f"scores, {protocol}", scores(outcome.predictions))
        page.record(f"gain, {protocol}", gains(outcome.predictions))
        if not outcome.trials.empty:
            page.record(f"choices, {protocol}", choices(outcome))
            page.record(f"inner and outer, {protocol}", inner_and_outer(outcome))
    page.record("t-test", paired_t_tests(outcomes[ONE_DRAW].predictions))


def record_curve(page: Page, outcomes: Outcomes, system: str, parameter: str) -> pd.DataFrame:
    """The inner accuracy along a parameter, with a series for each protocol."""
    curves = (inner_curve(outcome, system, parameter, protocol) for protocol, outcome in outcomes.items())
    return page.record("inner folds", *curves)


def record_difference(page: Page, outcomes: Outcomes, claim: str, part: str) -> None:
    """A part of a claim that is named for its two systems, as in "Union ≤ ArtOnly"."""
    first, _, second = part.split()
    rows = (difference(outcomes[protocol].predictions, first, second) for protocol in (REPEATED, ONE_DRAW))
    page.record_claim(claim, part, *rows)


def say_gain(page: Page, system: str) -> None:
    gain = page.row(f"gain, {REPEATED}", system, "difference")
    accuracy, baseline = (page.figure(f"scores, {REPEATED}", name) for name in (system, BASELINE))
    page.say(
        f"Over repeated draws, {system} reaches {accuracy} percent and {BASELINE} {baseline}. Their paired "
        f"difference is {page.figure(f'gain, {REPEATED}', system, 'difference')} points: its 95% interval "
        f"lies {side_of_zero(gain)}."
    )


def show_outcomes(page: Page) -> None:
    """All that `record_outcomes` recorded, except F1."""
    display(tables.accuracies(page.recorded("scores")))
    page.say(f"The gain over {BASELINE}, in points, and the paper's paired *t*-test on the one draw:")
    display(tables.grid(page.recorded("gain"), across="experiment"))
    display(tables.grid(page.recorded("t-test"), across="metric", decimals=3))
    if not page.recorded("choices").empty:
        page.say("The settings that the outer folds chose, and their accuracy on inner and outer folds:")
        for name, decimals in {"choices": 2, "inner and outer": 1}.items():
            display(tables.grid(page.recorded(name), ["experiment", "system"], "metric", decimals))
