"""Time Sporleder's Table 5: five greedy selections over the whole English pool, on all the cores.

    python benchmarks/feature_selection.py [--profile full]

The time runs from the examples to the five runs' predictions, and includes encoding the features.
"""

import argparse
import time

from discrel import BoosTexter, GreedySelection
from discrel.datasets import choose_data, experiment_examples
from discrel.evaluation import DevelopmentSplits, fit_folds, predict_folds
from discrel.profiles import PROFILES
from discrel.runner.chapters import CHAPTERS
from discrel.studies.sporleder import encoded_features, whole_pool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--profile", choices=PROFILES, default="full")
    corpus, pool = choose_data("en", parser.parse_args().profile)
    settings = CHAPTERS["feature_selection"].settings
    examples = whole_pool(experiment_examples(corpus, pool))
    splits = DevelopmentSplits(corpus.language.study["draw"], grouped=False, redraw=False)

    started = time.perf_counter()
    X = encoded_features(examples, corpus.language, settings["ngram"])
    selectors = fit_folds(
        GreedySelection(BoosTexter(settings["rounds"], settings["ngram"])), X, examples, splits
    )
    predict_folds("selected", selectors, X, examples, splits)
    seconds = time.perf_counter() - started

    tried = []
    for selector in selectors:
        for step in range(len(selector.features_) + 1):
            chosen = frozenset(selector.features_[:step])
            tried += [chosen | {column} for column in X.columns if column not in chosen]
    print(f"{seconds:.0f} s for {len(set(tried))} fits on {(examples['part'] == 'train').sum():,} examples")
    print(f"The runs tried {len(tried)} sets of features, and share the fits of those that recur")


if __name__ == "__main__":
    main()
