"""Peak memory of the miner and of word-pair Naive Bayes, on a quarter of their input and on all of it.

    python benchmarks/memory.py [--profile full]

The miner reads the profile's first English source, and Naive Bayes trains on its English pool.
"""

import argparse
import os
from pathlib import Path

import pandas as pd
from usage import in_child, usage_of

from discrel import WordPairNB
from discrel.corpora.raw_sources import raw_files
from discrel.datasets import choose_data
from discrel.features import word_pair_features
from discrel.mining.miner import mine_in_batches


def run_miner(files: list[Path]) -> tuple[int, float]:
    found = sum(map(len, mine_in_batches(files, "en")))
    return found, usage_of(os.getpid()).megabytes


def run_naive_bayes(examples: pd.DataFrame) -> tuple[int, float]:
    X = word_pair_features(examples)
    WordPairNB().fit(X, examples["relation"]).predict(X)
    return len(X), usage_of(os.getpid()).megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--profile", choices=["quick", "full"], default="full")
    corpus, mined = choose_data("en", parser.parse_args().profile)
    files = list(raw_files(mined.sources[0], "en"))
    pool = mined.examples(corpus)[["left", "right", "relation"]]
    for name, work, data in [("Miner", run_miner, files), ("Naive Bayes", run_naive_bayes, pool)]:
        (few, less), (many, more) = (in_child(work, part) for part in (data[::4], data))
        print(
            f"{name}: {less:,.0f} MB for {few:,} examples, {more:,.0f} MB for {many:,}: "
            f"{more / less:.2f} times the memory for {many / few:.1f} times the examples"
        )


if __name__ == "__main__":
    main()
