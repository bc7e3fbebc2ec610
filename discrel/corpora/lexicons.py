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
    forms: set[str] = field(default_factory=set)
    relations: set[str] = field(default_factory=set)


def read_lexconn() -> dict[tuple[str, str], LexConnEntry]:
    """The connectives, by category and first form."""
    entries: dict[tuple[str, str], LexConnEntry] = defaultdict(LexConnEntry)
    for element in etree.parse(SOURCES["lexconn"].glob("*.xml")[0]).iter("connecteur"):
        forms = [form.text.strip() for form in element.iter("forme")]
        entry = entries[element.get("cat"), forms[0]]
        entry.forms.update(forms)
        entry.relations.update(
            _LEXCONN_GROUPS.get(sense, sense) for sense in element.get("relations").split(",")
        )
    return dict(entries)


def lexconn_forms() -> dict[str, set[str]]:
    """Every form that can signal each relation, ambiguous or not, except `à`."""
    forms: dict[str, set[str]] = defaultdict(set)
    for entry in read_lexconn().values():
        for relation in entry.relations:
            forms[relation] |= entry.forms - {"à"}
    return dict(forms)


# WordNet's lexicographer files, numbered from 3.
_NOUN_CLASSES = """tops act animal artifact attribute body cognition communication event feeling food group
location motive object person phenomenon plant possession process quantity relation shape state substance
time"""
_VERB_CLASSES = """body change cognition communication competition consumption contact creation emotion motion
perception possession social stative weather"""
_CLASSES = [f"noun.{name}" for name in _NOUN_CLASSES.split()] + [
    f"verb.{name}" for name in _VERB_CLASSES.split()
]
_SENSE_KEY = re.compile(r"id: '?(\S+?)%([12]):(\d\d):")


@cache.stage("word-classes")
def read_wordnet() -> dict[tuple[str, str], str]:
    """The class of the first sense of each (lemma, "noun" or "verb").

    The sense keys hold all that is needed, and scanning for them is far quicker than loading the YAML.
    """
    classes: dict[tuple[str, str], str] = {}
    for path in SOURCES["wordnet"].glob("entries-*.yaml"):
        entries = re.split(r"\n(?=\S)", path.read_text(encoding="utf-8"))
        # "DO" and "Begin" come before "do" and "begin", and share their keys.
        for entry in sorted(entries, key=lambda text: not text.partition("\n")[0].islower()):
            for lemma, part, number in _SENSE_KEY.findall(entry):
                word = lemma.replace("''", "'"), "noun" if part == "1" else "verb"
                classes.setdefault(word, _CLASSES[int(number) - 3])
    return classes
