"""The sample inside the package. A language model wrote and labelled it, so it yields no finding."""

import csv
from pathlib import Path

import pandas as pd
import yaml

from discrel.examples import examples_table
from discrel.text.normalise import normalise_span

SAMPLE = Path(__file__).with_name("sample")


def sample_examples(language: str) -> pd.DataFrame:
    """Return the sample's labelled pairs, as an examples table."""
    rows = pd.read_csv(SAMPLE / language / "natural.tsv", sep="\t", quoting=csv.QUOTE_NONE)
    line_numbers = rows.index + 2
    examples = rows.assign(
        context=rows["left"] + " " + rows["right"],
        left=rows["left"].map(normalise_span),
        right=rows["right"].map(normalise_span),
        id=[f"sample-{language}:{line}" for line in line_numbers],
        origin="natural",
        direction="forward",
        source="sample",
    )
    return examples_table(examples)


def sample_word_classes(language: str) -> dict[tuple[str, str], str]:
    """Return the sample's stand-in for WordNet: the class of each (lemma, "noun" or "verb")."""
    lemmas_by_class = yaml.safe_load((SAMPLE / language / "word-classes.yml").read_bytes())
    classes = {}
    for name, lemmas in lemmas_by_class.items():
        part_of_speech = name.partition(".")[0]
        for lemma in lemmas.split():
            classes[lemma, part_of_speech] = name
    return classes
