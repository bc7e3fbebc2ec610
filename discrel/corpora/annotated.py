"""What the annotated corpora have in common: tokenised documents, and relations between their units."""

from bisect import bisect_right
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
    """A tokenised document. Its tokens and its sentences are numbered from 0."""

    name: str
    forms: list[str] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    """Whether a space follows each token."""
    verbs: set[int] = field(default_factory=set)
    sentence_of: list[int] = field(default_factory=list)
    sentences: list[range] = field(default_factory=list)
    paragraph_starts: list[int] = field(default_factory=list)
    """The sentences that open a paragraph; empty if the corpus marks none."""
    contractions: dict[int, tuple[range, str]] = field(default_factory=dict)
    """For each token of a contraction, such as *de* and *le* in *du*: all its tokens, and the word."""

    def text(self, tokens: Sequence[int]) -> str:
        """Return the normalised text of some tokens, with a space wherever others are left out."""
        kept = set(tokens)
        pieces = []
        for token in tokens:
            pieces.append(self._written_form(token, kept))
            if self.spaces[token] or token + 1 not in kept:
                pieces.append(" ")
        return normalise("".join(pieces))

    def _written_form(self, token: int, kept: set[int]) -> str:
        """Write a whole contraction at its first token, and a part of one as a word of its own."""
        if token not in self.contractions:
            return self.forms[token]
        parts, word = self.contractions[token]
        if not kept.issuperset(parts):
            return f"{self.forms[token]} "
        return word if token == parts[0] else ""

    def positions(self, ranges: str) -> list[int]:
        """Return the tokens that a corpus writes as `6-8,34`, counting from 1."""
        tokens: list[int] = []
        for part in ranges.split(","):
            first, _, last = part.partition("-")
            start, stop = int(first) - 1, int(last or first)
            if not 0 <= start < stop <= len(self.forms):
                raise ValueError(f"tokens {part} are not among the document's {len(self.forms)}.")
            tokens += range(start, stop)
        return tokens

    def paragraph(self, sentence: int) -> range:
        """Return the sentences of the paragraph that holds `sentence`."""
        bounds = [0, *self.paragraph_starts, len(self.sentences)]
        following = bisect_right(bounds, sentence)
        return range(bounds[following - 1], bounds[following])

    def passages(self) -> Iterator[Passage]:
        """Yield the document as raw text, for the miner."""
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
    """It is "backward" if the relation's first argument, or its nucleus, is the right unit."""
    markers: tuple[str, ...] = ()
    """The connectives that signal it, where the corpus annotates them."""
    whole_units: tuple[Sequence[int], Sequence[int]] | None = None
    """Where the corpus attaches a relation to one part of an interrupted unit: both units in full."""
    marker_tokens: frozenset[int] = frozenset()
    kind: str | None = None
    """Whether it is "explicit", "implicit" or the like, where the corpus says."""

    @property
    def sentence_gap(self) -> int:
        """Return 0 within a sentence, 1 between adjacent sentences, and so on."""
        return abs(self.document.sentence_of[self.right[0]] - self.document.sentence_of[self.left[0]])

    @property
    def has_verbs(self) -> bool:
        """Tell whether each unit has a verb."""
        return all(self.document.verbs.intersection(unit) for unit in (self.left, self.right))

    def example(self, source: str, relation: str, labels: str) -> dict[str, object]:
        """Return the link as a row of the examples table."""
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
    """Return the documents of a CoNLL-U file, by name."""
    documents: dict[str, Document] = {}
    document = Document(stem(path))
    # Features and dependencies are not needed, and parsing them is most of the time.
    unparsed = dict.fromkeys(["feats", "head", "deps", "misc"], lambda fields, column: fields[column])
    try:
        with opened(path) as binary, TextIOWrapper(binary, "utf-8-sig") as file:
            for sentence in conllu.parse_incr(file, field_parsers=unparsed):
                name = sentence.metadata.get("newdoc id") or sentence.metadata.get("newdoc_id")
                if name:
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
    # A line such as "2-3" gives the word that several tokens make. No space follows the inner ones.
    multiword_tokens = {}
    ids_without_space: set[int] = set()
    for token in sentence:
        has_space = "SpaceAfter=No" not in token.get("misc", "")
        if isinstance(token["id"], int):
            if token.get("upos") in ("VERB", "AUX"):
                document.verbs.add(len(document.forms))
            document.forms.append(token["form"])
            document.spaces.append(has_space and token["id"] not in ids_without_space)
            document.sentence_of.append(len(document.sentences))
        elif token["id"][1] == "-":
            first, _, last = token["id"]
            multiword_tokens[range(start + first - 1, start + last)] = token["form"]
            ids_without_space.update(range(first, last))
            if not has_space:
                ids_without_space.add(last)
    document.sentences.append(range(start, len(document.forms)))
    _note_contractions(document, multiword_tokens)


def _note_contractions(document: Document, multiword_tokens: dict[range, str]) -> None:
    """Keep the words that are not just their tokens run together: *du*, but not *don't*."""
    for parts, word in multiword_tokens.items():
        if word != "".join(document.forms[parts.start : parts.stop]):
            document.contractions |= dict.fromkeys(parts, (parts, word))


def _rejoin_hyphens(document: Document) -> None:
    """Close up `ex - chef` and `dit -il`, in a corpus that records no spacing."""
    for position in range(1, len(document.forms) - 1):
        previous, form, following = document.forms[position - 1 : position + 2]
        if not form.startswith("-") or not previous[-1].isalnum():
            continue
        if form[1:2].isalpha():
            document.spaces[position - 1] = False
        elif form == "-" and following[0].isalnum():
            document.spaces[position - 1] = False
            document.spaces[position] = False
