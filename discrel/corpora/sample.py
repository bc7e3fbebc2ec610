"""The sample inside the package. A language model wrote and labelled it, so it yields no finding."""

import csv
from pathlib import Path

import pandas as pd
import yaml

from discrel.examples import examples_table
from discrel.text.normalise import normalise_span

SAMPLE = Path(__file__).with_name("sample")


def sample_examples(language: str) -> pd.DataFrame:
    rows = pd.read_csv(SAMPLE / language / "natural.tsv", sep="\t", quoting=csv.QUOTE_NONE)
    ids = [f"sample-{language}:{line}" for line in rows.index + 2]
    spans = rows[["left", "right"]].map(normalise_span)
    rows = rows.assign(context=rows["left"] + " " + rows["right"], **spans)
    return examples_table(rows.assign(id=ids, origin="natural", direction="forward", source="sample"))


def sample_word_classes(language: str) -> dict[tuple[str, str], str]:
    classes = yaml.safe_load((SAMPLE / language / "word-classes.yml").read_bytes())
    return {
        (lemma, name.partition(".")[0]): name for name, lemmas in classes.items() for lemma in lemmas.split()
    }
