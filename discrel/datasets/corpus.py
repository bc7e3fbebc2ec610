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
Patterns = Mapping[str, re.Pattern[str]]


@dataclass(frozen=True)
class Corpus:
    """Only the first three fields are needed. The others let more chapters use the corpus."""

    name: str
    language: Language
    read: Callable[["Corpus"], pd.DataFrame]
    """Gives the examples table of the corpus's `variant`, under its `labels`."""
    variants: tuple[str, ...] = ("annotated",)
    """The first is the default."""
    strictest: str = "default"
    """The variant in which no connective is left to give a label away."""
    sources: tuple[str, ...] = ()
    """What it downloads."""
    forms: Callable[[], Mapping[str, Collection[str]]] | None = None
    """The connectives that may signal each relation, if not the miner's."""
    links: Callable[[], Iterable[Link]] | None = None
    """All that the annotators marked in the running text, whatever the relation."""
    relation_of: Mapping[str, str] = field(default_factory=dict)
    read_explicit: Callable[["Corpus"], pd.DataFrame] | None = None
    """Gives its explicit relations, with the connective removed as the miner would."""
    training_documents: Callable[["Corpus"], Collection[str]] | None = None
    """Its own training split, if it has one."""
    path: str = ""
    """This and the next four are for a user's files, as in `choose_data`."""
    mapping: str = ""
    official_split: bool = False
    test: str = ""
    test_mapping: str = ""
    variant: str = "default"
    labels: str = "default"
    apart: Callable[["Corpus", pd.DataFrame], pd.DataFrame] | None = None
    """Gives the mined examples from other documents, where the raw text holds some of the corpus's."""

    def choose(self, variant: str | None = None, labels: str | None = None) -> "Corpus":
        """The same corpus in another variant, or under other labels."""
        variant = variant or self.variant
        owner = "your own examples" if self.path else f"language {self.language.code}"
        require_choice(f"variant for {owner}", variant, ("default", *self.variants))
        return replace(
            self,
            variant=self.variants[0] if variant == "default" else variant,
            labels=self.language.resolve_labels(labels or self.labels),
        )

    def examples(self) -> pd.DataFrame:
        """The natural examples. The book's first chapter defines the variants."""
        if self.variant == LABEL_BLIND:
            return self.label_blind(self.choose("default").examples())
        return self.read(self.choose())

    def connective_patterns(self) -> Patterns:
        listed = self.forms() if self.forms else self._mined_forms()
        return {name: forms_pattern(listed[name], re.IGNORECASE) for name in self.language.relations}

    def remaining_forms(self, examples: pd.DataFrame) -> pd.DataFrame:
        """For each relation, whether either span holds a form that may signal it."""
        text = examples["left"] + " ; " + examples["right"]
        patterns = self.connective_patterns().items()
        return pd.DataFrame({f"{name} form": text.map(each.findall).map(bool) for name, each in patterns})

    def label_blind(self, examples: pd.DataFrame) -> pd.DataFrame:
        """The same examples with the connective forms of every relation deleted, whatever the label."""
        spans = examples[["left", "right"]]
        blind = _without_forms(spans, self.connective_patterns())
        # A span that lost a word needs a new parse.
        parsed = [side for side in spans if f"{side}_parse" in examples]
        parses = {
            f"{side}_parse": examples[f"{side}_parse"].where(blind[side] == spans[side]) for side in parsed
        }
        return examples.assign(**blind, **parses)

    def examples_to_avoid(self) -> pd.DataFrame:
        """Return the examples whose text no mined one may share, whichever variant is in use.

        Of a user's examples these are all, and so include the explicit ones that are left out by default.
        """
        return self.choose("annotated" if self.path else "default").examples()

    def sentences(self) -> set[str]:
        """The `letters` of every sentence, so that no variant of the corpus can meet itself in the pool."""
        split = load_lexicon(self.language).split
        if self.links:
            return _linked_sentences(self.links, split)
        return _letters(self.examples_to_avoid()["context"], split)

    def _mined_forms(self) -> dict[str, list[str]]:
        forms = load_lexicon(self.language).by_form
        return {
            name: [form for form in forms if forms[form].relation == name] for name in self.language.relations
        }


@cache.stage("label-blind")
def _without_forms(spans: pd.DataFrame, patterns: Patterns) -> pd.DataFrame:
    def blind(span: str) -> str:
        # A deletion can bring the words of another form together.
        while found := [match.span() for pattern in patterns.values() for match in pattern.finditer(span)]:
            start, end = max(found, key=lambda extent: extent[1] - extent[0])
            span = normalise_span(re.sub(r",\s*,", ",", f"{span[:start]} {span[end:]}"))
        return span

    return spans.map(blind)


@cache.stage("sentences")
def _linked_sentences(links: Callable[[], Iterable[Link]], split: Splitter) -> set[str]:
    documents = {link.document.name: link.document for link in links()}.values()
    return _letters((each.text(sentence) for each in documents for sentence in each.sentences), split)


def _letters(texts: Iterable[str], split: Splitter) -> set[str]:
    return {letters(sentence) for text in texts for sentence in (text, *split(text))}
