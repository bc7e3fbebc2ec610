"""Time BoosTexter from table to model, against icsiboost or against a plain full scan.

    python benchmarks/boostexter.py [--icsiboost PATH] [--table FILE.parquet]

A table holds the features and a `relation` column. The default is Sporleder's features of the full English
pool. Each learner runs on one thread in a process of its own. The rival runs for a few rounds, and its
time is extrapolated. BoosTexter's time includes starting Python, but not compiling its kernels.
"""

import argparse
import os
import re
import subprocess
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from usage import Usage, in_child, usage_of

from discrel import BoosTexter
from discrel.datasets import choose_data
from discrel.features import sporleder_features

LABEL = "relation"
NGRAM = 2
SMOOTHING = 0.5


class Run(NamedTuple):
    usage: list[Usage]  # after each round, or only at the end
    stumps: list[tuple[str, np.ndarray]]  # the feature, and the votes of the "no" and "yes" blocks


def write_default_table(path: Path) -> Path:
    corpus, mined = choose_data("en", "full")
    pool = mined.examples(corpus)
    sporleder_features(pool, "en").assign(**{LABEL: pool[LABEL]}).to_parquet(path)
    return path


def read_table(table: Path) -> tuple[pd.DataFrame, pd.Series]:
    X = pd.read_parquet(table)
    return X, X.pop(LABEL).astype(str)


def is_numeric(values: pd.Series) -> bool:
    return values.dtype.kind in "iuf"


def escaped_text(values: pd.Series) -> list[str]:
    """A text or nominal column as tokens without the signs that icsiboost reserves."""
    escape = cache(partial(quote, safe=""))
    split = str.split if values.dtype == "str" else lambda category: [str(category)]
    return ["" if pd.isna(value) else " ".join(map(escape, split(value))) for value in values]


def run_boostexter(table: Path, n_rounds: int) -> Run:
    model = BoosTexter(n_rounds, NGRAM, SMOOTHING).fit(*read_table(table))
    stumps = [(str(s.feature), votes[1:]) for s, votes in zip(model.stumps_, model.votes_, strict=True)]
    return Run([usage_of(os.getpid())], stumps)


def run_icsiboost(program: Path, table: Path, n_rounds: int) -> Run:
    X, y = read_table(table)
    labels, classes = pd.factorize(y, sort=True)
    names = [", ".join(f"c{label}" for label in range(len(classes)))]
    fields = []
    for index, (_, values) in enumerate(X.items()):
        names.append(f"f{index}: {'continuous' if is_numeric(values) else 'text'}")
        texts = values.astype("str").fillna("") if is_numeric(values) else escaped_text(values)
        fields.append([text or "?" for text in texts])
    with tempfile.TemporaryDirectory() as folder:
        stem = Path(folder) / "table"
        stem.with_suffix(".names").write_text("".join(f"{line}.\n" for line in names))
        rows = zip(*fields, (f"c{label}.\n" for label in labels), strict=True)
        stem.with_suffix(".data").write_text("".join(map(", ".join, rows)))
        # One round more, so that the process is still there to be measured after the last one that counts.
        options = f"-n {n_rounds + 1} -N ngram -W {NGRAM} -E {SMOOTHING} --jobs 1".split()
        command, log = [str(program), "-S", str(stem), *options], stem.with_suffix(".log")
        with (
            log.open("w") as errors,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as child,
        ):
            rounds = (re.match(r"rnd (\d+)", line) for line in child.stdout or [])
            usage = [usage_of(child.pid) for found in rounds if found and int(found[1]) <= n_rounds]
        if child.returncode:
            raise SystemExit(f"icsiboost failed with status {child.returncode}:\n{log.read_text()[-500:]}")
        model = stem.with_suffix(".shyp").read_text()
    stumps = []
    for index, body in re.findall(r"Text:\w+:f(\d+):.*\n((?:[-\d. ]*\n)+)", model)[:n_rounds]:
        votes = [line.split() for line in body.splitlines() if len(line.split()) == len(classes)]
        stumps.append((X.columns[int(index)], np.array(votes[-2:], float)))
    return Run(usage, stumps)


def term_matrix(values: pd.Series) -> sparse.csr_array:
    """Which rows have each n-gram; or, for a numeric column, the unknown value and each known one."""
    if is_numeric(values):
        ranks = 1 + pd.factorize(values, sort=True)[0]
        return sparse.csr_array((np.ones(len(ranks)), (ranks, np.arange(len(ranks)))))
    counter = CountVectorizer(token_pattern=r"\S+", lowercase=False, ngram_range=(1, NGRAM), binary=True)
    return sparse.csr_array(counter.fit_transform(escaped_text(values)).T, dtype=float)


def run_full_scan(table: Path, n_rounds: int) -> Run:
    """The textbook round: add up the weights for every stump anew."""
    X, y = read_table(table)
    matrices = {name: term_matrix(values) for name, values in X.items()}
    has_label = pd.get_dummies(y).to_numpy()
    weights = np.full(has_label.shape, 1 / has_label.size)
    epsilon = SMOOTHING / has_label.size
    run = Run([], [])
    for _ in range(n_rounds):
        signed = np.hstack([weights * ~has_label, weights * has_label])
        least_z = np.inf
        for name, matrix in matrices.items():
            yes = matrix @ signed
            unknown = np.zeros_like(yes)
            if is_numeric(X[name]):
                unknown, yes = unknown + yes[0], yes.sum(axis=0) - yes.cumsum(axis=0)
            blocks = np.stack([unknown, signed.sum(axis=0) - unknown - yes, yes], axis=1).clip(0)
            negative, positive = np.split(blocks, 2, axis=2)
            z = 2 * np.sqrt(negative * positive).sum(axis=(1, 2))
            if z.min() < least_z - 1e-9:
                least_z, feature, term = z.min(), name, z.argmin()
                votes = np.log((positive[term] + epsilon) / (negative[term] + epsilon)) / 2
        matrix = matrices[feature]
        if is_numeric(X[feature]):
            row_blocks = 1 - matrix[:1].sum(axis=0) + matrix[term + 1 :].sum(axis=0)
        else:
            row_blocks = 1 + matrix[term : term + 1].sum(axis=0)
        weights *= np.exp(np.where(has_label, -1, 1) * votes[row_blocks.astype(int)])
        weights /= weights.sum()
        run.usage.append(usage_of(os.getpid()))
        run.stumps.append((feature, votes[1:]))
    return run


def count_agreeing(ours: Run, rival: Run) -> int:
    """Stumps with the same feature and votes. Tied tests may differ in name, or swap "yes" and "no"."""
    return sum(
        feature == other and np.allclose(np.sort(votes, axis=0), np.sort(other_votes, axis=0), atol=1e-6)
        for (feature, votes), (other, other_votes) in zip(ours.stumps, rival.stumps, strict=False)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--table", type=Path, help="a Parquet file")
    parser.add_argument("--icsiboost", type=Path, help="its binary; by default the rival is a full scan")
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--rival-rounds", type=int, default=10, help="how many the rival really runs")
    args = parser.parse_args()
    if not 2 <= args.rival_rounds <= args.rounds:
        parser.error("--rival-rounds must be between 2 and --rounds")
    for path in filter(None, [args.table, args.icsiboost]):
        if not path.is_file():
            parser.error(f"{path} is not a file")
    with tempfile.TemporaryDirectory() as scratch:
        args.table = args.table or write_default_table(Path(scratch, "pool.parquet"))
        compare(args)


def compare(args: argparse.Namespace) -> None:
    X, _ = read_table(args.table)
    print(f"{len(X):,} examples, {X.shape[1]} features, n-grams up to {NGRAM}, {args.rounds} rounds")
    BoosTexter(n_rounds=1).fit(pd.DataFrame({"text": ["compile", "first"]}), [0, 1])
    ours = in_child(run_boostexter, args.table, args.rounds)
    if args.icsiboost:
        name, rival = "icsiboost", run_icsiboost(args.icsiboost.resolve(), args.table, args.rival_rounds)
    else:
        name, rival = "full scan", in_child(run_full_scan, args.table, args.rival_rounds)

    our, first, last = ours.usage[-1], rival.usage[0], rival.usage[-1]
    per_round = (last.seconds - first.seconds) / (args.rival_rounds - 1)
    seconds = last.seconds + per_round * (args.rounds - args.rival_rounds)
    agreeing = count_agreeing(ours, rival)
    print(f"BoosTexter: {our.seconds:,.1f} s of CPU, peak {our.megabytes:,.0f} MB")
    print(
        f"{name}: {seconds:,.1f} s of CPU, peak {last.megabytes:,.0f} MB; extrapolated from "
        f"{args.rival_rounds} rounds, which took {last.seconds:.1f} s with loading, at {per_round:.2f} s each"
    )
    print(
        f"{seconds / our.seconds:.1f} times as fast, in {our.megabytes / last.megabytes:.2f} times the memory"
    )
    print(f"{agreeing} of the first {args.rival_rounds} stumps agree")
    if agreeing < args.rival_rounds:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
