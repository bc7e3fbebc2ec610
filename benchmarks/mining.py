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
            written += len(passage.text.split())
            if written >= words:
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
        tiny = Path(scratch, "tiny.txt")
        small = Path(scratch, "small.txt")
        large = Path(scratch, "large.txt")
        tiny_words = write_text(tiny, options.words // 40)
        small_words = write_text(small, options.words // 10)
        large_words = write_text(large, options.words)
        spacy_speed = tiny_words / in_child(measured, parse_everything, tiny).seconds
        mining_small = in_child(measured, mine_everything, small)
        mining = in_child(measured, mine_everything, large)
        reading = in_child(measured, mine_sample, large, 1)
        sampling = in_child(measured, mine_sample, large, options.size)

    print(f"spaCy on every sentence: {spacy_speed:,.0f} words a second")
    seconds_per_example = (sampling.seconds - reading.seconds) / options.size
    scale = GIGAWORD / large_words
    for name, seconds, gigaword_seconds in [
        ("mine", mining.seconds, scale * mining.seconds),
        (f"mine --size {options.size}", sampling.seconds, None),
        ("reading alone", reading.seconds, scale * reading.seconds + POOL * seconds_per_example),
    ]:
        projected = f"; Gigaword in {gigaword_seconds / 3600:.1f} core hours" if gigaword_seconds else ""
        speed = large_words / seconds
        print(f"{name}: {speed:,.0f} words a second, {speed / spacy_speed:.1f} times spaCy{projected}")
    print(
        f"{large_words / small_words:.1f} times the text: "
        f"{mining.seconds / mining_small.seconds:.1f} times the time, "
        f"{mining.megabytes / mining_small.megabytes:.2f} times the memory "
        f"({mining_small.megabytes:.0f} and {mining.megabytes:.0f} MB)"
    )


if __name__ == "__main__":
    main()
