"""LexConn and WordNet, reduced to what the study needs of each."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from lxml import etree

from discrel import cache
from discrel.corpora.sources import SOURCES

# Braud and Denis group these senses before they ask whether a connective is ambiguous.
_LEXCONN_GROUPS = {
    "violation": "contrast",
    "concession": "contrast",
    "result*": "result",
    "explanation*": "explanation",
}


@dataclass
class LexConnEntry:
    """A connective's spellings, and the relations that it can signal."""

    forms: set[str] = field(default_factory=set)
    relations: set[str] = field(default_factory=set)


def read_lexconn() -> dict[tuple[str, str], LexConnEntry]:
    """Return the connectives, by category and first form."""
    entries: dict[tuple[str, str], LexConnEntry] = defaultdict(LexConnEntry)
    for element in etree.parse(SOURCES["lexconn"].glob("*.xml")[0]).iter("connecteur"):
        forms = [form.text.strip() for form in element.iter("forme")]
        entry = entries[element.get("cat"), forms[0]]
        entry.forms.update(forms)
        for sense in element.get("relations").split(","):
            entry.relations.add(_LEXCONN_GROUPS.get(sense, sense))
    return dict(entries)


def lexconn_forms() -> dict[str, set[str]]:
    """Return every form that can signal each relation, ambiguous or not, except `à`."""
    forms: dict[str, set[str]] = defaultdict(set)
    for entry in read_lexconn().values():
        for relation in entry.relations:
            forms[relation] |= entry.forms - {"à"}
    return dict(forms)


# WordNet's lexicographer files, in order. Those before the first are for adjectives and adverbs.
_FIRST_CLASS_NUMBER = 3
_NOUN_CLASSES = """tops act animal artifact attribute body cognition communication event feeling food group
location motive object person phenomenon plant possession process quantity relation shape state substance
time"""
_VERB_CLASSES = """body change cognition communication competition consumption contact creation emotion motion
perception possession social stative weather"""
_CLASSES = [
    *(f"noun.{name}" for name in _NOUN_CLASSES.split()),
    *(f"verb.{name}" for name in _VERB_CLASSES.split()),
]
# As in "dog%1:05:00::": the lemma, its part of speech, and the number of its class.
_SENSE_KEY = re.compile(r"id: '?(\S+?)%([12]):(\d\d):")
_PARTS_OF_SPEECH = {"1": "noun", "2": "verb"}


@cache.stage("word-classes")
def read_wordnet() -> dict[tuple[str, str], str]:
    """Return the class of the first sense of each (lemma, "noun" or "verb").

    The sense keys hold all that is needed, and scanning for them is far quicker than loading the YAML.
    """
    classes: dict[tuple[str, str], str] = {}
    for path in SOURCES["wordnet"].glob("entries-*.yaml"):
        entries = re.split(r"\n(?=\S)", path.read_text(encoding="utf-8"))
        # "DO" and "Begin" come before "do" and "begin" in the file, and share their keys.
        for entry in sorted(entries, key=_has_lower_case_headword, reverse=True):
            for quoted_lemma, part, number in _SENSE_KEY.findall(entry):
                word = quoted_lemma.replace("''", "'"), _PARTS_OF_SPEECH[part]
                classes.setdefault(word, _CLASSES[int(number) - _FIRST_CLASS_NUMBER])
    return classes


def _has_lower_case_headword(entry: str) -> bool:
    return entry.partition("\n")[0].islower()
