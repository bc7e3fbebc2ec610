"""An annotated corpus as a value: what reads it, and which of its examples to take."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from discrel import cache
from discrel.corpora.annotated import Link
from discrel.errors import require_choice
from discrel.languages import Language
from discrel.mining.connectives import forms_pattern, load_lexicon
from discrel.text.normalise import letters, normalise_span
from discrel.text.sentences import Splitter

LABEL_BLIND = "label-blind"
# How a user asks for a corpus's first variant, or for a language's own labels. No corpus keeps this word.
DEFAULT = "default"
# The pattern of each relation's connectives.
Patterns = Mapping[str, re.Pattern[str]]


@dataclass(frozen=True)
class Corpus:
    """An annotated corpus in one variant. Only the first three fields are needed.

    The others let more chapters use the corpus.

    Parameters
    ----------
    name : str
        What results call it.
    language : Language
        Its language.
    read : callable
        Gives the examples table of a corpus's `variant`, under its `labels`.
    variants : tuple of str
        The ways to choose its examples. The first is the default.
    strictest : str
        The variant in which no connective is left to give a label away. By default, the first.
    sources : tuple of str
        What it downloads.
    forms : callable, optional
        Gives the connectives that may signal each relation, if those are not the miner's.
    links : callable, optional
        Gives all that the annotators marked in the running text, whatever the relation.
    relation_of : mapping
        Our relation for each of those links' labels that has one.
    read_explicit : callable, optional
        Gives its explicit relations, with the connective removed as the miner would.
    training_documents : callable, optional
        Gives the documents of its own training split.
    path, mapping, official_split, test, test_mapping : optional
        A user's files, as in `choose_data`. `path` is None for a corpus of the study.
    variant : str
        The variant in use. By default, the first.
    labels : str
        The labelling in use. By default, the language's.
    apart : callable, optional
        Gives the mined examples from other documents, where the raw text holds some of the corpus's.

    Examples
    --------
    >>> from discrel.languages import get_language
    >>> rows = pd.DataFrame({"left": ["It rained"], "right": ["We left"], "relation": ["result"]})
    >>> corpus = Corpus("tiny", get_language("en"), read=lambda corpus: rows)
    >>> corpus.variant, len(corpus.examples())
    ('annotated', 1)
    """

    name: str
    language: Language
    read: Callable[["Corpus"], pd.DataFrame]
    variants: tuple[str, ...] = ("annotated",)
    strictest: str = DEFAULT
    sources: tuple[str, ...] = ()
    forms: Callable[[], Mapping[str, Collection[str]]] | None = None
    links: Callable[[], Iterable[Link]] | None = None
    relation_of: Mapping[str, str] = field(default_factory=dict)
    read_explicit: Callable[["Corpus"], pd.DataFrame] | None = None
    training_documents: Callable[["Corpus"], Collection[str]] | None = None
    path: str | None = None
    mapping: str | None = None
    official_split: bool = False
    test: str | None = None
    test_mapping: str | None = None
    variant: str = DEFAULT
    labels: str = DEFAULT
    apart: Callable[["Corpus", pd.DataFrame], pd.DataFrame] | None = None

    def __post_init__(self) -> None:
        """Check the choices, and replace each default by what it stands for."""
        owner = "your own examples" if self.path else f"language {self.language.code}"
        require_choice(f"variant for {owner}", self.variant, (DEFAULT, *self.variants))
        # A frozen dataclass refuses plain assignment.
        for name in ("variant", "strictest"):
            if getattr(self, name) == DEFAULT:
                object.__setattr__(self, name, self.variants[0])
        object.__setattr__(self, "labels", self.language.resolve_labels(self.labels))

    def choose(self, variant: str | None = None, labels: str | None = None) -> "Corpus":
        """Return the same corpus in another variant, or under other labels.

        None keeps the present choice, and "default" goes back to the first variant or the language's labels.
        """
        return replace(self, variant=variant or self.variant, labels=labels or self.labels)

    def examples(self) -> pd.DataFrame:
        """Return the natural examples. The book's first chapter defines the variants."""
        if self.variant == LABEL_BLIND:
            return self.label_blind(self.read(self.choose(self.variants[0])))
        return self.read(self)

    def examples_to_avoid(self) -> pd.DataFrame:
        """Return the examples whose text no mined one may share, whichever variant is in use.

        Of a user's examples these are all, and so include the explicit ones that are left out by default.
        """
        return self.choose("annotated" if self.path else self.variants[0]).examples()

    def sentences(self) -> set[str]:
        """Return the `letters` of every sentence, so that no variant can meet itself in the pool."""
        split = load_lexicon(self.language).split
        if self.links:
            return _linked_sentences(self.links, split)
        return _letters(self.examples_to_avoid()["context"], split)

    def connective_patterns(self) -> Patterns:
        """Return, for each relation, a pattern of the connectives that may signal it."""
        forms = self.forms() if self.forms else self._mined_forms()
        return {
            relation: forms_pattern(forms[relation], re.IGNORECASE) for relation in self.language.relations
        }

    def _mined_forms(self) -> dict[str, list[str]]:
        forms: dict[str, list[str]] = {relation: [] for relation in self.language.relations}
        for form, connective in load_lexicon(self.language).by_form.items():
            if connective.relation in forms:
                forms[connective.relation].append(form)
        return forms

    def remaining_forms(self, examples: pd.DataFrame) -> pd.DataFrame:
        """Tell, for each example and relation, whether either span holds a form that may signal it."""
        text = examples["left"] + " ; " + examples["right"]
        flags = {}
        for relation, pattern in self.connective_patterns().items():
            flags[f"{relation} form"] = text.map(pattern.findall).map(bool)
        return pd.DataFrame(flags)

    def label_blind(self, examples: pd.DataFrame) -> pd.DataFrame:
        """Delete the connective forms of every relation from the examples, whatever their label."""
        blind = _without_forms(examples[["left", "right"]], self.connective_patterns())
        changed = examples.assign(left=blind["left"], right=blind["right"])
        for side in ("left", "right"):
            parse = f"{side}_parse"
            # A span that lost a word needs a new parse.
            if parse in examples:
                changed[parse] = examples[parse].where(blind[side] == examples[side])
        return changed


@cache.stage("label-blind")
def _without_forms(spans: pd.DataFrame, patterns: Patterns) -> pd.DataFrame:
    return spans.map(lambda span: _span_without_forms(span, patterns))


def _span_without_forms(span: str, patterns: Patterns) -> str:
    """Delete the longest form, and look again, since a deletion can bring the words of another together."""
    while True:
        matches = [match for pattern in patterns.values() for match in pattern.finditer(span)]
        if not matches:
            return span
        longest = max(matches, key=lambda match: len(match[0]))
        rest = f"{span[: longest.start()]} {span[longest.end() :]}"
        span = normalise_span(re.sub(r",\s*,", ",", rest))


@cache.stage("sentences")
def _linked_sentences(links: Callable[[], Iterable[Link]], split: Splitter) -> set[str]:
    documents = {link.document.name: link.document for link in links()}
    sentences = []
    for document in documents.values():
        sentences += [document.text(sentence) for sentence in document.sentences]
    return _letters(sentences, split)


def _letters(texts: Iterable[str], split: Splitter) -> set[str]:
    """Return the letters of each text, and of each sentence that the miner would find in it."""
    found = set()
    for text in texts:
        found.add(letters(text))
        found.update(letters(sentence) for sentence in split(text))
    return found
