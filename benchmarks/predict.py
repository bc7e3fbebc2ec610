"""The speed of `discrel predict` beside a plain Transformers classifier, its first label, and its memory.

    python benchmarks/predict.py [--language en] [--pairs 400] [--times 10]

The pairs are implicit ones from the quick profile's first source in that language, so that every one is
encoded. Both classifiers have the same encoder, pairs and cores, and are timed once they are loaded. The
rival gets its pairs in batches of 16: in the order of the text, and then sorted by length.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from joblib import cpu_count
from usage import Usage, in_child, usage_of

from discrel import cli, load_model
from discrel.classifier.pairs import sort_pairs
from discrel.classifier.sentence_pairs import sentence_pairs
from discrel.corpora.raw_sources import read_raw
from discrel.encoders.hub import locate_encoder
from discrel.encoders.prompts import MOST_TOKENS

RIVALS_BATCH = 16


def implicit_pairs(language: str, size: int) -> pd.DataFrame:
    model = load_model(language)
    source = model.language.study["profiles"]["quick"]["text"][0]
    pairs = next(sentence_pairs(read_raw(source, language), model.language, 3 * size))
    sorted_pairs = sort_pairs(pairs, model.language, model.finder)
    return pairs.iloc[sorted_pairs.positions[sorted_pairs.is_implicit]][["left", "right"]].head(size)


def plain_classifier(language: str) -> Callable[[pd.DataFrame], None]:
    import torch
    import transformers

    features = load_model(language).features
    folder = locate_encoder(features.encoder, features.revision).folder
    transformers.logging.set_verbosity_error()
    torch.set_num_threads(cpu_count())
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    classifier = transformers.AutoModelForSequenceClassification.from_pretrained(folder, num_labels=8).eval()

    def label(pairs: pd.DataFrame) -> None:
        for start in range(0, len(pairs), RIVALS_BATCH):
            batch = pairs[start : start + RIVALS_BATCH]
            spans = list(batch["left"]), list(batch["right"])
            tokens = tokenizer(
                *spans, padding=True, truncation=True, max_length=2 * MOST_TOKENS + 4, return_tensors="pt"
            )
            with torch.inference_mode():
                classifier(**tokens).logits.softmax(dim=1)

    return label


def pairs_a_second(label: Callable[[pd.DataFrame], object], pairs: pd.DataFrame) -> float:
    label(pairs[:RIVALS_BATCH])
    started = time.perf_counter()
    label(pairs)
    return len(pairs) / (time.perf_counter() - started)


def compare_speeds(language: str, pairs: pd.DataFrame) -> None:
    ours = pairs_a_second(load_model(language).predict, pairs)
    print(f"predict: {ours:.1f} pairs a second, on {cpu_count()} cores.")
    rival = plain_classifier(language)
    by_length = pairs.iloc[(pairs["left"] + pairs["right"]).str.len().argsort()]
    for order, rows in {"in the order of the text": pairs, "sorted by length": by_length}.items():
        speed = pairs_a_second(rival, rows)
        print(
            f"Transformers, {order}: {speed:.1f} pairs a second. predict is {ours / speed:.2f} times as fast."
        )


def time_first_label(language: str, pairs: pd.DataFrame, folder: Path) -> None:
    pairs.head(1).to_csv(folder / "one.csv", index=False)
    started = time.perf_counter()
    command = [sys.executable, "-c", "from discrel.cli import main; raise SystemExit(main())", "predict"]
    subprocess.run(
        [*command, language, "one.csv", "--out", "first.csv"], cwd=folder, check=True, capture_output=True
    )
    print(f"The first label, in a new process: {time.perf_counter() - started:.1f} s.")


def run_predict(language: str, text: Path) -> Usage:
    assert not cli.main(["predict", language, str(text), "--out", str(text.with_name("out.csv"))])
    return usage_of(os.getpid())


def compare_memory(language: str, pairs: pd.DataFrame, size: int, folder: Path) -> None:
    peaks = []
    for rows in (pairs.head(size), pairs):
        (folder / "text.txt").write_text("\n\n".join(rows["left"] + " " + rows["right"]), encoding="utf-8")
        peaks.append(in_child(run_predict, language, folder / "text.txt").megabytes)
    print(
        f"{peaks[0]:,.0f} MB for the text of {size:,} pairs, and {peaks[1]:,.0f} MB for {len(pairs):,}: "
        f"{peaks[1] / peaks[0]:.2f} times the memory."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--language", default="en")
    parser.add_argument("--pairs", type=int, default=400)
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    pairs = implicit_pairs(options.language, options.pairs * options.times)
    with tempfile.TemporaryDirectory() as folder:
        time_first_label(options.language, pairs, Path(folder))
        compare_speeds(options.language, pairs.head(options.pairs))
        # Last, since it confines this process to one core.
        compare_memory(options.language, pairs, options.pairs, Path(folder))


if __name__ == "__main__":
    main()
