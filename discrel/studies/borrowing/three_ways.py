"""The three ways on one corpus, all on the encoder of its language's ready model."""

from pathlib import Path

import pandas as pd
import yaml

from discrel.datasets.running_text import CORPORA
from discrel.datasets.seven_relations import mined_seven
from discrel.encoders.encoder import load_encoder
from discrel.evaluation import calibrated, difference, macro_recall, scores
from discrel.evaluation.macro_f1 import MACRO_F1, macro_f1_difference
from discrel.evaluation.scores import SCORES
from discrel.studies.borrowing.borrowed import among_seven, borrowed_model
from discrel.studies.borrowing.pairs import unmarked_pairs
from discrel.studies.coverage.guesses import ENGLISH, Phrases
from discrel.studies.coverage.study import SevenStudy
from discrel.studies.coverage.systems import CLOZE, MINED, MINED_ALONE, SHUFFLED

READY = "ready model"
NO_ANNOTATION = [MINED, CLOZE, MINED_ALONE]
PHRASES: dict[str, Phrases] = {"en": ENGLISH} | yaml.safe_load(
    Path(__file__).with_name("phrases.yml").read_bytes()
)


def supply(code: str, profile: str, most: int) -> pd.DataFrame:
    """Return the mined examples that the samples are drawn from: a random `most` of each relation.

    English gives its whole pool, on which the method was developed.
    """
    pool = mined_seven(code, profile)
    return pool if code == "en" else pool.groupby("relation").head(most)


def compare(corpus: str, profile: str, most_mined: int, repeats: int, seed: int) -> pd.DataFrame:
    """Return every system's predictions among the seven relations, with a mined sample for each repeat."""
    code = CORPORA[corpus].language
    pairs, model = unmarked_pairs(corpus, profile), borrowed_model(code, profile)
    encoder = load_encoder(model.features.describe())
    study = SevenStudy.of(pairs, supply(code, profile, most_mined), encoder, PHRASES[code], seed)
    predictions = pd.concat(study.run(name, repeats) for name in [*NO_ANNOTATION, SHUFFLED])

    # The ready model learns nothing here, so it gives a pair the same label in every fold and repeat.
    tests = predictions.loc[predictions["system"] == MINED, ["repeat", "fold", "id"]]
    borrowed = tests.merge(among_seven(model, pairs), on="id", validate="many_to_one").assign(system=READY)
    return pd.concat([borrowed, predictions], ignore_index=True)


def all_scores(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return each system's F1, accuracy and macro recall, beside the majority class."""
    parts = [scores(predictions, interval=calibrated), macro_recall(predictions, interval=calibrated)]
    rows = pd.concat(parts, ignore_index=True)
    # Chance would count the corpus's relations, though a system chooses among seven.
    return rows[rows["metric"] != "chance"]


def leads(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """Return one system's lead over another, with a row for each of macro-F1, accuracy and macro recall."""
    rows = {MACRO_F1: macro_f1_difference(predictions, first, second, interval=calibrated)}
    for score in SCORES:
        rows[score] = difference(predictions, first, second, score=score, interval=calibrated)
    return pd.concat([row.assign(metric=score) for score, row in rows.items()], ignore_index=True)


def best_with_no_annotation(rows: pd.DataFrame) -> str:
    """Name the system with no annotation that has the highest macro-F1 among these `all_scores`."""
    macro_f1 = rows.query("metric == 'f1' and relation == 'all'").set_index("system")["value"]
    return str(macro_f1[NO_ANNOTATION].idxmax())
