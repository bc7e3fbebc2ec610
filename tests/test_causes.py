"""The training sets that separate genre, noise and explicitness."""

import numpy as np
import pandas as pd
import pytest

from discrel.datasets import choose_data
from discrel.evaluation import NaturalFolds
from discrel.studies.causes import EXPLICIT, IMPLICIT, MINED, three_kinds
from discrel.studies.training_draws import TrainingDraws


@pytest.fixture(scope="module", params=["fr", "en"])
def study(request):
    corpus, pool = choose_data(request.param, "sample")
    examples, _ = three_kinds(corpus.choose(corpus.strictest), pool, seed=0)
    return TrainingDraws(examples, NaturalFolds(70, repeats=2))


def cells(study, draw):
    inter = study.examples["inter_sentential"].to_numpy()[draw.rows]
    return sorted(zip(draw.labels, inter, strict=True))


def test_matched_sets_have_the_same_cells_and_no_test_document(study):
    matched = study.matched()
    assert {IMPLICIT, EXPLICIT, MINED} < {*matched}
    for kind, draws in matched.items():
        for fold, draw, implicit in zip(study.folds, draws, matched[IMPLICIT], strict=True):
            assert cells(study, draw) == cells(study, implicit) != []
            assert study.kinds[kind][draw.rows].all() and "summary" not in draw.labels
            assert not {*study.examples["doc"][draw.rows]} & {*study.examples["doc"][fold.test]}


def test_noise_changes_labels_and_keeps_the_cells(study):
    clean = study.matched()[EXPLICIT]
    changed = []
    for rate in (0, 0.3, 1):
        pairs = list(zip(clean, study.with_noise(clean, rate), strict=True))
        assert all(cells(study, before) == cells(study, after) for before, after in pairs)
        changed.append(np.mean([np.mean(before.labels != after.labels) for before, after in pairs]))
    assert 0 == changed[0] < changed[1] < 0.3 < changed[2]


def test_wrong_labels_come_at_the_rate_that_is_asked(study):
    clean = study.matched()[EXPLICIT]
    for rate in (0, 0.4, 1):
        pairs = zip(clean, study.with_wrong_labels(clean, rate), strict=True)
        wrong = np.concatenate([before.labels != after.labels for before, after in pairs])
        assert wrong.mean() == pytest.approx(rate, abs=0.07 if 0 < rate < 1 else 0)


def test_a_curve_grows_by_adding_rows_and_ends_with_the_whole_pool(study):
    small, large, whole = (draws[0] for draws in study.growing(MINED, [8, 40, 10**6]).values())
    assert {*small.rows} < {*large.rows} < {*whole.rows}
    assert {*pd.Series(large.labels).value_counts()} == {10}
    assert len(whole.rows) == study.kinds[MINED].sum()


def test_no_kind_trains_on_a_copy_of_a_test_pair(study):
    implicit = study.examples[study.kinds[IMPLICIT]]
    copies = implicit.assign(
        id=implicit["id"] + " again", doc="elsewhere", origin="artificial", part=EXPLICIT
    )
    examples = pd.concat([study.examples, copies], ignore_index=True)
    draws = TrainingDraws(examples, NaturalFolds(70))
    (everything,) = draws.growing(EXPLICIT, []).values()
    pairs = examples["left"] + examples["right"]
    for fold, draw in zip(draws.folds, everything, strict=True):
        assert "elsewhere" in {*examples["doc"][draw.rows]}
        assert not {*pairs[draw.rows]} & {*pairs[fold.test]}


def test_a_lost_mined_example_is_replaced_and_the_others_stay(study):
    def drawn(examples):
        draw = TrainingDraws(examples, NaturalFolds(70)).growing(MINED, [40])[40][0]
        return {*examples["id"][draw.rows]}

    before = drawn(study.examples)
    lost = min(before)
    after = drawn(study.examples[study.examples["id"] != lost].reset_index(drop=True))
    assert before - after == {lost}
