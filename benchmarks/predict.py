"""Pairs a second and peak memory of `discrel predict`, on some pairs and on ten times as many.

    python benchmarks/predict.py MODEL [--pairs 2000] [--times 10]

The pairs are a table of adjacent sentences from the quick profile's first source in the model's language.
Everything runs on one core, and is timed in CPU seconds, with the loading of the model.
"""

import argparse
import os
import tempfile
from itertools import islice, pairwise
from pathlib import Path

import pandas as pd
from usage import Usage, in_child, usage_of

from discrel import cli, load_model
from discrel.corpora.raw_sources import read_raw
from discrel.mining.connectives import load_lexicon
from discrel.text.normalise import normalise


def run_predict(model: Path, pairs: Path) -> Usage:
    assert not cli.main(["predict", str(model), str(pairs), "--out", str(pairs.with_name("out.csv"))])
    return usage_of(os.getpid())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("--pairs", type=int, default=2_000)
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    language, sizes = load_model(options.model).language, [options.pairs, options.pairs * options.times]
    passages, split = (
        read_raw(language.study["profiles"]["quick"]["text"][0], language.code),
        load_lexicon(language).split,
    )
    pairs = (pair for each in passages for pair in pairwise(split(normalise(each.text))))
    table = pd.DataFrame(islice(pairs, sizes[1]), columns=["left", "right"])
    usages = []
    with tempfile.TemporaryDirectory() as folder:
        for size in sizes:
            table[:size].to_csv(path := Path(folder, "pairs.csv"), index=False)
            usages.append(in_child(run_predict, options.model, path))
    few, many = usages
    print(
        f"{(sizes[1] - sizes[0]) / (many.seconds - few.seconds):,.1f} pairs a second, once loaded. "
        f"{few.megabytes:,.0f} MB for {sizes[0]:,} pairs and {many.megabytes:,.0f} MB for {sizes[1]:,}: "
        f"{many.megabytes / few.megabytes:.2f} times the memory."
    )


if __name__ == "__main__":
    main()
