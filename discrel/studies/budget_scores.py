"""Result rows from predictions at several annotation budgets. Leads are in macro recall."""

import numpy as np
import pandas as pd

from discrel.evaluation import break_even, calibrated, macro_recall, scores
from discrel.evaluation.intervals import Floats
from discrel.evaluation.scores import mean_ratio, metric_rows
from discrel.studies.confirmation import lead

ALONE, MINED, SHUFFLED, CLOZE = "annotated only", "with mined", "shuffled labels", "cloze control"
ART_ONLY = "ArtOnly"
# In points. A smaller gain counts as none.
SMALLEST_GAIN = 1


def at_budget(own: pd.DataFrame) -> pd.DataFrame:
    """Each system's scores, as a point of its curve, and the lead of the method over each other system."""
    others = [name for name in own["system"].unique() if name != MINED]
    recalls = macro_recall(own, interval=calibrated)
    accuracies = scores(own, [], interval=calibrated).query("metric != 'chance'")
    rows = pd.concat([recalls, accuracies, *(lead(own, MINED, name) for name in others)])
    return rows.assign(series=rows["system"], x=float(own["budget"].iloc[0]))


def by_relation(own: pd.DataFrame) -> pd.DataFrame:
    """Each relation's recall, and the method's lead in it."""
    recalls = scores(own, ["recall"], interval=calibrated).query("metric == 'recall'")
    leads = (
        lead(rows, MINED, other).assign(relation=relation)
        for other in own["system"].unique()
        if other in (ALONE, CLOZE)
        for relation, rows in own.groupby("relation")
    )
    return pd.concat([recalls, *leads])


def summary(predictions: pd.DataFrame) -> pd.DataFrame:
    """What the mined examples are worth, for the method and for its cloze control."""
    budgets = sorted(predictions["budget"].unique())
    points = dict(iter(predictions.groupby(["system", "budget"])))

    def leads(first: str, second: str, *, fixed: bool = False) -> pd.DataFrame:
        pairs = (pd.concat([points[first, each], points[second, 0 if fixed else each]]) for each in budgets)
        return pd.concat(lead(pair, first, second) for pair in pairs)

    rows = []
    for name in filter(lambda name: (name, 0) in points, (MINED, CLOZE)):
        closed = loss_closed(points[ART_ONLY, 0], points[name, 0], points[ALONE, budgets[-1]])
        worth = break_even(budgets, leads(ALONE, name, fixed=True), name)
        rows += [closed.assign(system=name), worth.assign(metric="annotated examples matched")]
        other = ALONE if name == MINED else CLOZE
        behind = leads(other, MINED)
        behind[["value", "low", "high"]] += SMALLEST_GAIN
        rows.append(
            break_even(budgets, behind, f"{MINED} − {other}").assign(metric="budget with no gain left")
        )
    loss = lead(pd.concat([points[ALONE, budgets[-1]], points[ART_ONLY, 0]]), ALONE, ART_ONLY)
    return pd.concat([*rows, loss.assign(metric="transfer loss")])


def loss_closed(naive: pd.DataFrame, method: pd.DataFrame, annotated: pd.DataFrame) -> pd.DataFrame:
    """How far `method` gets, in percent of the way from `naive` to `annotated`, on the same tests."""
    keys = ["repeat", "fold", "id"]
    tests, *others = (each.sort_values(keys, ignore_index=True) for each in (naive, method, annotated))
    members = pd.get_dummies(tests["relation"], dtype=float)
    columns = [
        column
        for each in (tests, *others)
        for _, own in members.items()
        for column in (own * (each["predicted"] == each["relation"]), own)
    ]

    def share(sums: Floats) -> Floats:
        start, reached, end = map(mean_ratio, np.split(sums, 3, axis=1))
        # Equal recalls may differ in their last bits, and a share of no loss is unknown.
        has_loss = ~np.isclose(end, start, rtol=0)
        return 100 * np.divide(reached - start, end - start, out=np.full(len(sums), np.nan), where=has_loss)

    estimate = calibrated(pd.concat(columns, axis="columns", ignore_index=True), tests, share)
    return metric_rows("", {"transfer loss closed": estimate}, n=len(tests) // tests["repeat"].nunique())
