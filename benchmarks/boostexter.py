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
from discrel.models.boostexter.search import NO, TIE, UNKNOWN, YES

LABEL = "relation"
NGRAM = 2
SMOOTHING = 0.5


class Stump(NamedTuple):
    feature: str
    # Those of the blocks "no" and "yes", by label.
    votes: np.ndarray


class Run(NamedTuple):
    # After each round, or only at the end.
    usage: list[Usage]
    stumps: list[Stump]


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
    """Return a text or nominal column as tokens without the signs that icsiboost reserves."""
    escape = cache(partial(quote, safe=""))
    is_text = values.dtype == "str"
    texts = []
    for value in values:
        if pd.isna(value):
            texts.append("")
        elif is_text:
            texts.append(" ".join(map(escape, value.split())))
        else:
            texts.append(escape(str(value)))
    return texts


def run_boostexter(table: Path, n_rounds: int) -> Run:
    model = BoosTexter(n_rounds, NGRAM, SMOOTHING).fit(*read_table(table))
    rounds = zip(model.stumps_, model.votes_, strict=True)
    stumps = [Stump(str(stump.feature), votes[[NO, YES]]) for stump, votes in rounds]
    return Run([usage_of(os.getpid())], stumps)


def run_icsiboost(program: Path, table: Path, n_rounds: int) -> Run:
    X, y = read_table(table)
    # One round more, so that the process is still there to be measured after the last one that counts.
    options = f"-n {n_rounds + 1} -N ngram -W {NGRAM} -E {SMOOTHING} --jobs 1".split()
    usage = []
    with tempfile.TemporaryDirectory() as folder:
        stem = Path(folder) / "table"
        write_for_icsiboost(X, y, stem)
        command = [str(program), "-S", str(stem), *options]
        log = stem.with_suffix(".log")
        with (
            log.open("w") as errors,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as child,
        ):
            for line in child.stdout or []:
                finished_round = re.match(r"rnd (\d+)", line)
                if finished_round and int(finished_round[1]) <= n_rounds:
                    usage.append(usage_of(child.pid))
        if child.returncode:
            raise SystemExit(f"icsiboost failed with status {child.returncode}:\n{log.read_text()[-500:]}")
        model = stem.with_suffix(".shyp").read_text()
    return Run(usage, icsiboost_stumps(model, X.columns, y.nunique())[:n_rounds])


def write_for_icsiboost(X: pd.DataFrame, y: pd.Series, stem: Path) -> None:
    """Write the files .names and .data, with the classes named c0, c1... and the features f0, f1..."""
    labels, classes = pd.factorize(y, sort=True)
    declarations = [", ".join(f"c{label}" for label in range(len(classes)))]
    columns = []
    for index, (_, values) in enumerate(X.items()):
        declarations.append(f"f{index}: {'continuous' if is_numeric(values) else 'text'}")
        texts = values.astype("str").fillna("") if is_numeric(values) else escaped_text(values)
        columns.append([text or "?" for text in texts])
    columns.append([f"c{label}" for label in labels])
    stem.with_suffix(".names").write_text("".join(f"{line}.\n" for line in declarations))
    stem.with_suffix(".data").write_text(
        "".join(f"{', '.join(row)}.\n" for row in zip(*columns, strict=True))
    )


def icsiboost_stumps(model: str, features: pd.Index, n_classes: int) -> list[Stump]:
    """Read a .shyp file, in which a line that names the feature is followed by a line of votes per block."""
    stumps = []
    for index, body in re.findall(r"Text:\w+:f(\d+):.*\n((?:[-\d. ]*\n)+)", model):
        votes = [line.split() for line in body.splitlines() if len(line.split()) == n_classes]
        stumps.append(Stump(features[int(index)], np.array(votes[-2:], float)))
    return stumps


def term_matrix(values: pd.Series) -> sparse.csr_array:
    """Mark the rows that have each n-gram or, in a numeric column, "unknown" and each value in order."""
    if is_numeric(values):
        ranks = 1 + pd.factorize(values, sort=True)[0]
        return sparse.csr_array((np.ones(len(ranks)), (ranks, np.arange(len(ranks)))))
    counter = CountVectorizer(token_pattern=r"\S+", lowercase=False, ngram_range=(1, NGRAM), binary=True)
    return sparse.csr_array(counter.fit_transform(escaped_text(values)).T, dtype=float)


def run_full_scan(table: Path, n_rounds: int) -> Run:
    """Run the textbook's rounds, which add up the weights for every stump anew."""
    X, y = read_table(table)
    matrices = {name: term_matrix(values) for name, values in X.items()}
    has_label = pd.get_dummies(y).to_numpy()
    weights = np.full(has_label.shape, 1 / has_label.size)
    epsilon = SMOOTHING / has_label.size
    run = Run([], [])
    for _ in range(n_rounds):
        # A column for each label's W₋, and then one for each W₊.
        signed_weights = np.hstack([np.where(has_label, 0, weights), np.where(has_label, weights, 0)])
        least_z = np.inf
        for name, matrix in matrices.items():
            negative, positive = weights_of_blocks(matrix, signed_weights, is_numeric(X[name]))
            z = 2 * np.sqrt(negative * positive).sum(axis=(1, 2))
            if z.min() < least_z - TIE:
                least_z, feature, term = z.min(), name, z.argmin()
                votes = np.log((positive[term] + epsilon) / (negative[term] + epsilon)) / 2
        row_votes = votes[blocks_of_rows(matrices[feature], term, is_numeric(X[feature]))]
        weights *= np.exp(np.where(has_label, -row_votes, row_votes))
        weights /= weights.sum()
        run.usage.append(usage_of(os.getpid()))
        run.stumps.append(Stump(feature, votes[[NO, YES]]))
    return run


def weights_of_blocks(
    matrix: sparse.csr_array, signed_weights: np.ndarray, numeric: bool
) -> list[np.ndarray]:
    """Return W₋ and W₊ for all the stumps of a column, each by stump, block and label."""
    of_terms = matrix @ signed_weights
    if numeric:
        unknown = np.broadcast_to(of_terms[0], of_terms.shape)
        yes = of_terms.sum(axis=0) - of_terms.cumsum(axis=0)
    else:
        unknown = np.zeros_like(of_terms)
        yes = of_terms
    no = signed_weights.sum(axis=0) - unknown - yes
    # Rounding may leave an empty block just below 0.
    blocks = np.stack([unknown, no, yes], axis=1).clip(0)
    return np.split(blocks, 2, axis=2)


def blocks_of_rows(matrix: sparse.csr_array, term: int, numeric: bool) -> np.ndarray:
    blocks = np.full(matrix.shape[1], NO)
    if numeric:
        blocks[matrix[:1].indices] = UNKNOWN
        blocks[matrix[term + 1 :].indices] = YES
    else:
        blocks[matrix[term : term + 1].indices] = YES
    return blocks


def agree(ours: Stump, theirs: Stump) -> bool:
    """Compare features and votes only, since tied tests may differ in name, or swap "yes" and "no"."""
    if ours.feature != theirs.feature:
        return False
    return np.allclose(np.sort(ours.votes, axis=0), np.sort(theirs.votes, axis=0), atol=1e-6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--table", type=Path, help="a Parquet file")
    parser.add_argument("--icsiboost", type=Path, help="its binary; by default the rival is a full scan")
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--rival-rounds", type=int, default=10, help="how many the rival really runs")
    args = parser.parse_args()
    if not 2 <= args.rival_rounds <= args.rounds:
        parser.error("--rival-rounds must be between 2 and --rounds")
    for path in (args.table, args.icsiboost):
        if path is not None and not path.is_file():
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

    our_usage = ours.usage[-1]
    first, last = rival.usage[0], rival.usage[-1]
    per_round = (last.seconds - first.seconds) / (args.rival_rounds - 1)
    seconds = last.seconds + per_round * (args.rounds - args.rival_rounds)
    agreeing = sum(map(agree, ours.stumps, rival.stumps))
    print(f"BoosTexter: {our_usage.seconds:,.1f} s of CPU, peak {our_usage.megabytes:,.0f} MB")
    print(
        f"{name}: {seconds:,.1f} s of CPU, peak {last.megabytes:,.0f} MB; extrapolated from "
        f"{args.rival_rounds} rounds, which took {last.seconds:.1f} s with loading, at {per_round:.2f} s each"
    )
    speed_up = seconds / our_usage.seconds
    print(f"{speed_up:.1f} times as fast, in {our_usage.megabytes / last.megabytes:.2f} times the memory")
    print(f"{agreeing} of the first {args.rival_rounds} stumps agree")
    if agreeing < args.rival_rounds:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
