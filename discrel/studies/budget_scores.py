"""Result rows from predictions at several annotation budgets. Leads are in macro recall, and calibrated."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats

from discrel.evaluation import break_even, calibrated, macro_recall, scores
from discrel.evaluation.intervals import Estimate
from discrel.evaluation.scores import MACRO_RECALL, mean_ratio, metric_rows
from discrel.protocols import Floats
from discrel.studies.confirmation import lead, lead_in

ALONE, MINED, CLOZE = "annotated only", "with mined", "cloze control"
ART_ONLY = "ArtOnly"
# In points. A smaller gain counts as none.
SMALLEST_GAIN = 1
# For each part of our predictions: the budget, and the system that the method is set against.
PREDICTIONS = {
    "C4": {"at 0: with mined > cloze control": (0, CLOZE)},
    "C5": {
        "at 20: with mined > annotated only": (20, ALONE),
        "at 20: with mined − annotated only": (20, ALONE),
        "at 20: with mined > cloze control": (20, CLOZE),
    },
    "C6": {"at 480: with mined ≤ annotated only": (480, ALONE)},
}
DECIDING_BUDGETS = (0, 20, 480)


def overall(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return each system's macro recall, accuracy and macro-F1, beside chance and the majority class."""
    others = scores(predictions, ["f1"], interval=calibrated).query(
        "relation == 'all' and metric != 'chance'"
    )
    return pd.concat([macro_recall(predictions, interval=calibrated), others])


def at_budget(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return the scores at one budget as curve points, with the method's gain and the two shares in it."""
    pairs = [(MINED, ALONE), (CLOZE, ALONE), (MINED, CLOZE)]
    rows = pd.concat([overall(predictions), *(lead(predictions, *pair) for pair in pairs)])
    return rows.assign(series=rows["system"], x=float(predictions["budget"].iloc[0]))


def by_relation(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return what the mined examples add to each relation's recall, at one budget."""
    rows = []
    for relation, of_relation in predictions.groupby("relation"):
        rows.append(lead(of_relation, MINED, CLOZE).assign(relation=str(relation)))
    return pd.concat(rows)


def filter_gains(filtered: pd.DataFrame, unfiltered: pd.DataFrame) -> pd.DataFrame:
    """Return what the method and the cloze control gain from unlabelled pairs that their label chose."""
    both = pd.concat([unfiltered, filtered.assign(system="filtered, " + filtered["system"])])
    return pd.concat(lead(both, f"filtered, {system}", system) for system in (CLOZE, MINED))


def luck_of_samples(predictions: pd.DataFrame, supply: float) -> pd.DataFrame:
    """Return the range of the lead over the cloze control, and its interval with the supply's own luck.

    All the repeats draw from one supply, which is `supply` times the size of a sample. So its luck is not in
    the calibrated interval, and has at most 1 / `supply` of the variance between the repeats.
    """
    by_repeat = pd.concat(lead(own, MINED, CLOZE) for _, own in predictions.groupby("repeat"))["value"]
    row = lead(predictions, MINED, CLOZE).iloc[0]
    of_supply = stats.norm.ppf(0.975) * by_repeat.std() / np.sqrt(supply)
    margin = np.hypot(row["high"] - row["value"], of_supply)
    widened = Estimate(row["value"], row["value"] - margin, row["value"] + margin)
    figures = {"lowest": by_repeat.min(), "highest": by_repeat.max(), "with the supply's luck": widened}
    return metric_rows(row["system"], figures, n=row["n"])


def deciding(predictions: pd.DataFrame, score: str = MACRO_RECALL) -> dict[str, dict[str, pd.DataFrame]]:
    """Return the row that decides each part of our predictions, for those whose budgets were tested."""
    by_budget = dict(list(predictions.groupby("budget")))
    rows = {}
    for claim, parts in PREDICTIONS.items():
        if all(budget in by_budget for budget, _ in parts.values()):
            rows[claim] = {
                part: lead_in(score, by_budget[budget], MINED, rival)
                for part, (budget, rival) in parts.items()
            }
    return rows


def as_evidence(by_design: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Join predictions on the same tests, as systems named "design, budget, system".

    The evidence then lists each test once, which is most of its size.
    """
    renamed = []
    for design, made in by_design.items():
        renamed.append(made.assign(system=f"{design}, " + made["budget"].astype(str) + ", " + made["system"]))
    return pd.concat(renamed)


def summary(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return what the method and its cloze control are worth, from the predictions at all the budgets."""
    curves = _Curves(predictions)
    naive = curves.at(ART_ONLY, 0)
    annotated = curves.at(ALONE, curves.budgets[-1])
    rows = []
    # The lead over annotated examples alone is the whole method's. That over the cloze is the mined ones'.
    for system, rival in [(MINED, ALONE), (CLOZE, CLOZE)]:
        if curves.has(system):
            rows.append(loss_closed(naive, curves.at(system, 0), annotated).assign(system=system))
            rows.append(curves.examples_matched(system))
            rows.append(curves.budget_with_no_gain(rival))
    loss = lead(pd.concat([annotated, naive]), ALONE, ART_ONLY)
    return pd.concat([*rows, loss.assign(metric="transfer loss")])


class _Curves:
    """The predictions of each system at each budget."""

    def __init__(self, predictions: pd.DataFrame) -> None:
        self.budgets = sorted(predictions["budget"].unique())
        self._points = dict(list(predictions.groupby(["system", "budget"])))

    def has(self, system: str) -> bool:
        return (system, 0) in self._points

    def at(self, system: str, budget: int) -> pd.DataFrame:
        return self._points[system, budget]

    def examples_matched(self, system: str) -> pd.DataFrame:
        """Return the budget at which annotated examples alone reach the system's score with none."""
        leads = []
        for budget in self.budgets:
            both = pd.concat([self.at(ALONE, budget), self.at(system, 0)])
            leads.append(lead(both, ALONE, system))
        return break_even(self.budgets, pd.concat(leads), system).assign(metric="annotated examples matched")

    def budget_with_no_gain(self, rival: str) -> pd.DataFrame:
        """Return the budget at which a rival first comes within `SMALLEST_GAIN` of the method."""
        leads = []
        for budget in self.budgets:
            both = pd.concat([self.at(rival, budget), self.at(MINED, budget)])
            leads.append(lead(both, rival, MINED))
        with_allowance = pd.concat(leads)
        with_allowance[["value", "low", "high"]] += SMALLEST_GAIN
        row = break_even(self.budgets, with_allowance, f"{MINED} − {rival}")
        return row.assign(metric="budget with no gain left")


def loss_closed(naive: pd.DataFrame, method: pd.DataFrame, annotated: pd.DataFrame) -> pd.DataFrame:
    """Return how far `method` gets, in percent of the way from `naive` to `annotated`, on the same tests."""
    keys = ["repeat", "fold", "id"]
    aligned = [predictions.sort_values(keys, ignore_index=True) for predictions in (naive, method, annotated)]
    tests = aligned[0]
    membership = pd.get_dummies(tests["relation"], dtype=float)
    # For each system and relation: the hits and the tests, whose sums give its recall.
    columns = []
    for predictions in aligned:
        is_right = predictions["predicted"] == predictions["relation"]
        for _, is_member in membership.items():
            columns += [is_member.where(is_right, 0.0), is_member]

    def share_closed(sums: Floats) -> Floats:
        of_naive, of_method, of_annotated = np.split(sums, 3, axis=1)
        start = mean_ratio(of_naive)
        gain = mean_ratio(of_method) - start
        loss = mean_ratio(of_annotated) - start
        # Equal recalls may differ in their last bits, and a share of no loss is unknown.
        has_loss = ~np.isclose(loss, 0)
        return 100 * np.divide(gain, loss, out=np.full(len(sums), np.nan), where=has_loss)

    estimate = calibrated(pd.concat(columns, axis="columns", ignore_index=True), tests, share_closed)
    return metric_rows("", {"transfer loss closed": estimate}, n=len(tests) // tests["repeat"].nunique())
