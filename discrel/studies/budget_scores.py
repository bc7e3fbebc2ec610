"""Result rows from predictions at several annotation budgets. Leads are in macro recall, and calibrated."""

import numpy as np
import pandas as pd

from discrel.evaluation import break_even, calibrated, macro_recall, scores
from discrel.evaluation.scores import mean_ratio, metric_rows
from discrel.protocols import Floats
from discrel.studies.confirmation import lead

ALONE, MINED, SHUFFLED, CLOZE = "annotated only", "with mined", "shuffled labels", "cloze control"
ART_ONLY = "ArtOnly"
# In points. A smaller gain counts as none.
SMALLEST_GAIN = 1


def at_budget(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return each system's scores at one budget, and the method's lead over the others, as curve points."""
    recalls = macro_recall(predictions, interval=calibrated)
    accuracies = scores(predictions, [], interval=calibrated).query("metric != 'chance'")
    leads = [lead(predictions, MINED, other) for other in predictions["system"].unique() if other != MINED]
    rows = pd.concat([recalls, accuracies, *leads])
    return rows.assign(series=rows["system"], x=float(predictions["budget"].iloc[0]))


def by_relation(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return each relation's recall at one budget, and the method's lead in it."""
    rows = [scores(predictions, ["recall"], interval=calibrated).query("metric == 'recall'")]
    others = [system for system in predictions["system"].unique() if system in (ALONE, CLOZE)]
    for other in others:
        for relation, of_relation in predictions.groupby("relation"):
            rows.append(lead(of_relation, MINED, other).assign(relation=str(relation)))
    return pd.concat(rows)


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
