"""What the annotated corpora have in common: tokenised documents, and relations between their units."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import TextIOWrapper
from itertools import groupby
from pathlib import Path

import conllu

from discrel.corpora.raw import Passage
from discrel.errors import DiscrelError
from discrel.examples import relabel
from discrel.files.compression import opened, stem
from discrel.text.normalise import normalise, normalise_span


@dataclass
class Document:
    """Tokens are numbered from 0, through the whole document."""

    name: str
    forms: list[str] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    verbs: set[int] = field(default_factory=set)
    sentence_of: list[int] = field(default_factory=list)
    sentences: list[range] = field(default_factory=list)
    paragraph_starts: list[int] = field(default_factory=list)
    """The sentences that open a paragraph; empty if the corpus marks none."""
    contractions: dict[int, tuple[range, str]] = field(default_factory=dict)
    """For each token of a word such as *du*, which is not *de* and *le* run together: both, and the word."""

    def text(self, tokens: Sequence[int]) -> str:
        kept = set(tokens)

        def form(at: int) -> str:
            parts, word = self.contractions.get(at, (range(at, at + 1), self.forms[at]))
            return (word if at == parts[0] else "") if kept.issuperset(parts) else f"{self.forms[at]} "

        pieces = (form(at) + (" " if self.spaces[at] or at + 1 not in kept else "") for at in tokens)
        return normalise("".join(pieces))

    def positions(self, ranges: str) -> list[int]:
        """`6-8,34` as positions from 0."""
        tokens: list[int] = []
        for part in ranges.split(","):
            first, _, last = part.partition("-")
            if not 1 <= int(first) <= int(last or first) <= len(self.forms):
                raise ValueError(f"tokens {part} are not among the document's {len(self.forms)}.")
            tokens += range(int(first) - 1, int(last or first))
        return tokens

    def paragraph(self, sentence: int) -> range:
        first = max((start for start in self.paragraph_starts if start <= sentence), default=0)
        after = min(
            (start for start in self.paragraph_starts if start > sentence), default=len(self.sentences)
        )
        return range(first, after)

    def passages(self) -> Iterator[Passage]:
        """The document as raw text, for the miner."""
        for _, sentences in groupby(range(len(self.sentences)), self.paragraph):
            text = " ".join(self.text(self.sentences[sentence]) for sentence in sentences)
            yield Passage(self.name, text, is_paragraph=bool(self.paragraph_starts))


@dataclass(frozen=True)
class Link:
    """An annotated relation between two units, which are in text order."""

    id: str
    document: Document
    left: Sequence[int]
    right: Sequence[int]
    label: str
    direction: str
    """ "backward" if the relation's first argument, or its nucleus, is the right unit."""
    markers: tuple[str, ...] = ()
    """The connectives that signal it, where the corpus annotates them."""
    whole_units: tuple[Sequence[int], Sequence[int]] | None = None
    """Where the corpus attaches a relation to one part of an interrupted unit: both units in full."""
    marker_tokens: frozenset[int] = frozenset()
    kind: str = ""
    """ "explicit", "implicit" and the like, where the corpus says."""

    @property
    def sentence_gap(self) -> int:
        """0 within a sentence, 1 between adjacent sentences, and so on."""
        return abs(self.document.sentence_of[self.right[0]] - self.document.sentence_of[self.left[0]])

    @property
    def has_verbs(self) -> bool:
        return not any(self.document.verbs.isdisjoint(unit) for unit in (self.left, self.right))

    def example(self, source: str, relation: str, labels: str) -> dict[str, object]:
        """The link as a row of the examples table."""
        document = self.document
        sentences = sorted({document.sentence_of[token] for token in (*self.left, *self.right)})
        relation, direction = relabel(relation, self.direction, labels)
        row: dict[str, object] = {
            "id": self.id,
            "doc": document.name,
            "left": normalise_span(document.text(self.left)),
            "right": normalise_span(document.text(self.right)),
            "relation": relation,
            "origin": "natural",
            "connective": ", ".join(self.markers),
            "inter_sentential": self.sentence_gap > 0,
            "direction": direction,
            "source": source,
            "context": " ".join(document.text(document.sentences[sentence]) for sentence in sentences),
        }
        if document.paragraph_starts:
            row["sentences_before"] = sentences[0] - document.paragraph(sentences[0])[0]
            row["sentences_after"] = document.paragraph(sentences[-1])[-1] - sentences[-1]
        return row


def read_conllu(path: Path) -> dict[str, Document]:
    """The documents of a CoNLL-U file, by name."""
    documents: dict[str, Document] = {}
    document = Document(stem(path))
    # Features and dependencies are not needed, and parsing them is most of the time.
    unparsed = dict.fromkeys(["feats", "head", "deps", "misc"], lambda fields, at: fields[at])
    try:
        with opened(path) as binary, TextIOWrapper(binary, "utf-8-sig") as file:
            for sentence in conllu.parse_incr(file, field_parsers=unparsed):
                if name := sentence.metadata.get("newdoc id") or sentence.metadata.get("newdoc_id"):
                    document = Document(name)
                _append(documents.setdefault(document.name, document), sentence)
    except (conllu.exceptions.ParseException, UnicodeError) as error:
        raise DiscrelError(f"{path} is not CoNLL-U in UTF-8: {error}") from error
    for document in documents.values():
        if all(document.spaces):
            _rejoin_hyphens(document)
    return documents


def _append(document: Document, sentence: conllu.TokenList) -> None:
    if "newpar" in sentence.metadata or "newpar id" in sentence.metadata:
        document.paragraph_starts.append(len(document.sentences))
    start = len(document.forms)
    glued: set[int] = set()
    words = {}
    for token in sentence:
        tight = "SpaceAfter=No" in token.get("misc", "")
        if isinstance(token["id"], int):
            if token.get("upos") in ("VERB", "AUX"):
                document.verbs.add(len(document.forms))
            document.forms.append(token["form"])
            document.spaces.append(not tight and token["id"] not in glued)
            document.sentence_of.append(len(document.sentences))
        elif token["id"][1] == "-":
            first, _, last = token["id"]
            glued.update(range(first, last + tight))
            words[range(start + first - 1, start + last)] = token["form"]
    for parts, word in words.items():
        if word != "".join(document.forms[parts.start : parts.stop]):
            document.contractions |= dict.fromkeys(parts, (parts, word))
    document.sentences.append(range(start, len(document.forms)))


def _rejoin_hyphens(document: Document) -> None:
    """A corpus that records no spacing has `ex - chef` and `dit -il`, which raw text has not."""
    for at, form in enumerate(document.forms[1:-1], start=1):
        if form.startswith("-") and document.forms[at - 1][-1].isalnum():
            if form[1:2].isalpha():
                document.spaces[at - 1] = False
            elif form == "-" and document.forms[at + 1][0].isalnum():
                document.spaces[at - 1] = document.spaces[at] = False
