"""Tags and dependencies from spaCy, stored as text beside each span so that nothing is parsed twice."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from discrel.languages import SpacyModel
from discrel.parallel import spread
from discrel.text.models import model_folder

if TYPE_CHECKING:
    import spacy.language
    import spacy.tokens

# Fixed, because a parse may depend on its batch in the last bits.
BATCH = 500


class Token(NamedTuple):
    """A token of a parsed span. Its word and lemma are in lower case."""

    word: str
    lemma: str
    pos: str
    tag: str
    morph: str
    dep: str
    head: int
    """The position of the governor in the span; the root's is its own."""

    @property
    def is_verb(self) -> bool:
        """Tell whether it is a verb or an auxiliary."""
        return self.pos in ("VERB", "AUX")

    @property
    def is_word(self) -> bool:
        """Tell whether it is a word or a number, and no punctuation."""
        return self.pos != "PUNCT" and any(map(str.isalnum, self.word))

    def feature(self, name: str) -> str:
        """Return the value of a morphological feature such as `Tense`, which is empty if it has none."""
        return self.morph.partition(f"{name}=")[2].partition("|")[0]


def parse_spans(spans: Sequence[str], model: SpacyModel) -> list[str]:
    """Parse each normalised span, alone and as one sentence. `tokens` reads the result."""
    batches = [spans[start : start + BATCH] for start in range(0, len(spans), BATCH)]
    model_folder(model)  # One download, rather than one for each worker.
    return list(chain.from_iterable(spread(partial(_parse_batch, model), batches, "Parsing")))


def tokens(parse: str) -> list[Token]:
    """Read a stored parse, which has a line for each token."""
    span = []
    for line in parse.split("\n"):
        word, lemma, pos, tag, morph, dep, head = line.split("\t")
        span.append(Token(word, lemma, pos, tag, morph, dep, int(head)))
    return span


def root(span: Sequence[Token]) -> int:
    """Return the position of the token that governs the span."""
    return next(position for position, token in enumerate(span) if token.head == position)


def dependents(span: Sequence[Token], head: int) -> list[int]:
    """Return the positions of the tokens that the one at `head` governs directly."""
    return [position for position, token in enumerate(span) if token.head == head and position != head]


@cache
def _load(model: SpacyModel) -> "spacy.language.Language":
    import spacy  # Slow to import, and not needed once parses are cached.

    nlp = spacy.load(model_folder(model), exclude=["ner", "senter"])
    # A rule-based lemmatiser searches lists of all known lemmas for every new word. Sets are far quicker.
    lookups = getattr(dict(nlp.pipeline).get("lemmatizer"), "lookups", None)
    if lookups:
        lemmas = lookups.get_table("lemma_index", {})
        for part_of_speech in list(lemmas):
            lemmas[part_of_speech] = frozenset(lemmas[part_of_speech])
    return nlp


def _parse_batch(model: SpacyModel, spans: Sequence[str]) -> list[str]:
    nlp = _load(model)
    docs = [nlp.make_doc(f"{span}.") for span in spans]
    for doc in docs:
        for token in doc[1:]:
            token.is_sent_start = False
    as_line = partial(_as_line, dict(model.labels))
    return ["\n".join(map(as_line, doc)) for doc in nlp.pipe(docs, batch_size=64)]


def _as_line(usual_labels: dict[str, str], token: "spacy.tokens.Token") -> str:
    dep = usual_labels.get(f"{token.dep_} {token.pos_}") or usual_labels.get(token.dep_, token.dep_)
    fields = [token.lower_, token.lemma_.lower(), token.pos_, token.tag_, token.morph, dep, token.head.i]
    return "\t".join(map(str, fields))
