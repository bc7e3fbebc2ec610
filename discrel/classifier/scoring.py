"""Score a model's labels against those that the pairs came with."""

from collections.abc import Sequence
from os import PathLike

import pandas as pd

from discrel.corpora.own_cells import DIRECTIONS, filled, is_missing, plain_labels
from discrel.evaluation.intervals import Estimate, Statistic, jackknife
from discrel.evaluation.scores import macro_recall, scores
from discrel.examples import mined_id, relabelled
from discrel.files.mappings import mapped


def over_documents(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic) -> Estimate:
    """Return the interval for a model that is already trained, to which no test document has contributed."""
    return jackknife(counts, tests, statistic, inflation=1)


def given_labels(labelled: pd.DataFrame, labels: str, mapping: str | PathLike[str] | None) -> pd.DataFrame:
    """Return `doc`, `id`, `kind`, `relation` and `predicted` for the pairs that came with a relation.

    The relations are read as training would read them. One that cannot be scored says why, in brackets.
    """
    rows = labelled.reset_index(drop=True).astype(object).fillna("").astype("str")
    rows = rows.assign(relation=plain_labels(rows["relation"]))
    rows = rows[(rows["relation"] != "") & ~is_missing(rows["relation"])]

    def read_as(directions: pd.Series) -> pd.Series:
        kept = rows.assign(direction=directions)
        if mapping and len(kept):
            kept = mapped(kept, mapping)
        relations = relabelled(kept, labels)["relation"]
        return relations.reindex(rows.index).fillna(rows["relation"] + " (not mapped)")

    # A direction that we do not know matters only where the label depends on it.
    stated = filled(rows, "direction", "").str.lower().map(DIRECTIONS)
    relations = read_as(stated.fillna("forward"))
    if stated.isna().any():
        if_backward = read_as(stated.fillna("backward"))
        relations = relations.where(relations == if_backward, relations + " (direction unknown)")

    ids = [mined_id(left, right) for left, right in zip(rows["left"], rows["right"], strict=True)]
    tests = rows[["kind", "predicted"]].assign(id=pd.array(ids, "str"), relation=relations)
    return tests.assign(doc=filled(rows, "doc", tests["id"]))


def left_out(tests: pd.DataFrame, relations: Sequence[str]) -> str | None:
    """Say which of the `given_labels` are not scored, if any."""
    sentences = []
    is_known = tests["relation"].isin(relations)
    if not is_known.all():
        counts = tests["relation"][~is_known].value_counts().head(10)
        listed = ", ".join(f"{label} {count:,}" for label, count in counts.items())
        sentences.append(f"Not scored, since it lacks their labels: {listed}. A mapping can rename them.")
    skipped = (is_known & (tests["predicted"] == "")).sum()
    if skipped:
        sentences.append(f"Not scored, since they were skipped: {skipped:,} pairs with one of its labels.")
    return " ".join(sentences) or None


def score_tests(tests: pd.DataFrame, relations: Sequence[str], system: str) -> pd.DataFrame | None:
    """Return result rows for the `given_labels` that are among `relations`, or None if there are none.

    With only one document, the intervals are over its pairs.
    """
    tests = tests[tests["relation"].isin(relations) & (tests["predicted"] != "")].reset_index(drop=True)
    if tests.empty:
        return None
    if tests["doc"].nunique() == 1:
        tests["doc"] = tests["id"]
    tests = tests.assign(system=system, repeat=0, fold=0)
    rows = pd.concat([scores(tests, interval=over_documents), macro_recall(tests, interval=over_documents)])
    rows = rows.drop_duplicates(["metric", "relation"]).reset_index(drop=True)
    # It chooses among all its relations, whether or not the pairs have them.
    rows.loc[rows["metric"] == "chance", "value"] = 100 / len(relations)
    return rows
