"""The English ready model on GDTB's test documents: its shares, its calibration, and what bytes cost it.

    python benchmarks/ready_model.py

The pairs are the adjacent sentences with an implicit relation, EntRel or NoRel. The second pass gives the
same head the vectors of the encoder in floating point, as a GPU would.
"""

from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from discrel import load_model
from discrel.classifier.ready.measuring import gdtb_test_pairs
from discrel.datasets.running_text import IMPLICIT_KINDS
from discrel.encoders import quantised


def macro_f1(labelled: pd.DataFrame) -> float:
    return 100 * f1_score(labelled["relation"], labelled["predicted"], average="macro")


def print_shares(labelled: pd.DataFrame) -> None:
    columns = {name: labelled[name].value_counts(normalize=True) for name in ("relation", "predicted")}
    print((100 * pd.DataFrame(columns)).round(1).rename(columns={"relation": "true"}).to_string())


def print_calibration(labelled: pd.DataFrame) -> None:
    implicit = labelled.query("kind == 'implicit'")
    tests = pd.DataFrame(
        {
            "probability": implicit.filter(regex="^p_").max(axis="columns"),
            "right": implicit["relation"] == implicit["predicted"],
        }
    )
    bins = tests.groupby(pd.qcut(tests["probability"], 5)).mean()
    print((100 * bins).round(1).to_string(index=False))
    error = 100 * np.abs(bins["probability"] - bins["right"]).mean()
    print(f"Expected calibration error over five equal groups of {len(tests)} pairs: {error:.1f} points.")


def main() -> None:
    model, pairs = load_model("en"), gdtb_test_pairs(IMPLICIT_KINDS)
    labelled = model.predict(pairs)
    print_shares(labelled)
    print_calibration(labelled)

    quantised.load_layers.cache_clear()
    with patch.object(quantised, "_has_gpu", return_value=True):
        in_floats = model.predict(pairs)
    same = 100 * (in_floats["predicted"] == labelled["predicted"]).mean()
    print(f"Macro-F1: {macro_f1(labelled):.1f} in bytes, {macro_f1(in_floats):.1f} in floating point.")
    print(f"{same:.1f} percent of the labels are the same.")


if __name__ == "__main__":
    main()
