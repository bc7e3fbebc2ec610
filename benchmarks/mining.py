"""Words per second of the miner against spaCy on every sentence, and how it grows with ten times the text.

    python benchmarks/mining.py [--words 2000000] [--size 2000]

Everything runs on one core, on the start of the English Wikipedia source, and is timed in CPU seconds.
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from usage import Usage, in_child, usage_of

from discrel import mine
from discrel.corpora.raw_sources import read_raw
from discrel.languages import get_language
from discrel.mining.connectives import load_lexicon
from discrel.mining.miner import mine_in_batches
from discrel.text.parsing import parse_spans

GIGAWORD = 1.7e9
POOL = 72_000
PARSER = get_language("en").parser


def write_text(path: Path, words: int) -> int:
    written = 0
    with path.open("w", encoding="utf-8") as file:
        for passage in read_raw("wikipedia-en", "en"):
            file.write(f"{passage.text}\n\n")
            if (written := written + len(passage.text.split())) >= words:
                break
    return written


def parse_everything(path: Path) -> None:
    lines = path.read_text(encoding="utf-8").splitlines()
    split = load_lexicon(get_language("en")).split
    parse_spans([sentence for line in lines for sentence in split(line)], PARSER)


def mine_everything(path: Path) -> None:
    sum(map(len, mine_in_batches(path, "en")))


def measured(work: Callable[..., object], *arguments: object) -> Usage:
    parse_spans(["The model is loaded first"], PARSER)
    before = usage_of(os.getpid())
    work(*arguments)
    after = usage_of(os.getpid())
    return Usage(after.seconds - before.seconds, after.megabytes)


def mine_sample(path: Path, size: int) -> None:
    mine(path, "en", size=size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--words", type=int, default=2_000_000)
    parser.add_argument("--size", type=int, default=2_000, help="of the sample")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tiny, small, large = (Path(scratch, name) for name in ("tiny.txt", "small.txt", "large.txt"))
        few, some, many = map(write_text, (tiny, small, large), (options.words // n for n in (40, 10, 1)))
        spacy = few / in_child(measured, parse_everything, tiny).seconds
        less, more = (in_child(measured, mine_everything, path) for path in (small, large))
        reading, sampling = (in_child(measured, mine_sample, large, size) for size in (1, options.size))

    print(f"spaCy on every sentence: {spacy:,.0f} words a second")
    each_example = (sampling.seconds - reading.seconds) / options.size
    for name, seconds, gigaword in [
        ("mine", more.seconds, GIGAWORD * more.seconds / many),
        (f"mine --size {options.size}", sampling.seconds, None),
        ("reading alone", reading.seconds, GIGAWORD * reading.seconds / many + POOL * each_example),
    ]:
        projected = f"; Gigaword in {gigaword / 3600:.1f} core hours" if gigaword else ""
        speed = many / seconds
        print(f"{name}: {speed:,.0f} words a second, {speed / spacy:.1f} times spaCy{projected}")
    print(
        f"{many / some:.1f} times the text: {more.seconds / less.seconds:.1f} times the time, "
        f"{more.megabytes / less.megabytes:.2f} times the memory "
        f"({less.megabytes:.0f} and {more.megabytes:.0f} MB)"
    )


if __name__ == "__main__":
    main()
