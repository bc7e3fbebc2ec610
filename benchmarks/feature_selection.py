"""Time Sporleder's Table 5: five greedy selections over the whole English pool, on all the cores.

    python benchmarks/feature_selection.py [--profile full]

The time runs from the examples to the five runs' predictions, and includes encoding the features.
"""

import argparse
import time

from discrel import BoosTexter
from discrel.datasets import study_examples
from discrel.evaluation import DevelopmentSplits
from discrel.evaluation.greedy import GreedyExperiment
from discrel.evaluation.sporleder import MANUAL_SAMPLE, encoded_features, whole_pool
from discrel.profiles import PROFILES
from discrel.runner.chapters import CHAPTERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--profile", choices=PROFILES, default="full")
    profile = parser.parse_args().profile
    settings = CHAPTERS["feature_selection"].settings
    pool = whole_pool(study_examples("en", profile))

    started = time.perf_counter()
    X = encoded_features(pool, profile, settings["ngram"])
    experiment = GreedyExperiment(BoosTexter(settings["rounds"], settings["ngram"]), X, pool)
    outcome = experiment.run(pool, DevelopmentSplits(MANUAL_SAMPLE, redraw=False))
    seconds = time.perf_counter() - started

    steps = (step for selector in outcome.selectors for step in range(len(selector.features_) + 1))
    tried, fitted = sum(len(X.columns) - step for step in steps), len(experiment.models.fitted)
    print(f"{seconds:.0f} s for {fitted} fits on {len(experiment.models.y):,} examples")
    print(f"The runs tried {tried} sets of features: {tried / fitted:.2f} times as many as were fitted")


if __name__ == "__main__":
    main()
