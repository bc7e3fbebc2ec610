"""Tags and dependencies from spaCy, stored as text beside each span so that nothing is parsed twice."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from discrel.languages import SpacyModel
from discrel.parallel import spread
from discrel.text.models import model_folder

# Fixed, because a parse may depend on its batch in the last bits.
BATCH = 500


class Token(NamedTuple):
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
        return self.pos in ("VERB", "AUX")

    @property
    def is_word(self) -> bool:
        return self.pos != "PUNCT" and any(map(str.isalnum, self.word))

    def feature(self, name: str) -> str:
        """A morphological feature such as `Tense`, or an empty string."""
        return self.morph.partition(f"{name}=")[2].partition("|")[0]


def parse_spans(spans: Sequence[str], model: SpacyModel) -> list[str]:
    """Each normalised span, parsed alone and as one sentence. `tokens` reads the result."""
    batches = [spans[start : start + BATCH] for start in range(0, len(spans), BATCH)]
    model_folder(model)  # One download, rather than one for each worker.
    parsed = spread(partial(_parse_batch, model), batches, "Parsing")
    return [parse for batch in parsed for parse in batch]


def tokens(parse: str) -> list[Token]:
    rows = (line.split("\t") for line in parse.split("\n"))
    return [Token._make([*row[:-1], int(row[-1])]) for row in rows]


def root(span: Sequence[Token]) -> int:
    return next(position for position, token in enumerate(span) if token.head == position)


def dependents(span: Sequence[Token], head: int) -> list[int]:
    return [position for position, token in enumerate(span) if token.head == head != position]


@cache
def _load(model: SpacyModel) -> Any:
    import spacy  # Slow to import, and not needed once parses are cached.

    nlp: Any = spacy.load(model_folder(model), exclude=["ner", "senter"])
    # The lemmatiser searches these lists of all known lemmas for every new word.
    if lookups := getattr(dict(nlp.pipeline).get("lemmatizer"), "lookups", None):
        index = lookups.get_table("lemma_index", {})
        for part in list(index):
            index[part] = frozenset(index[part])
    return nlp


def _parse_batch(model: SpacyModel, spans: Sequence[str]) -> list[str]:
    nlp = _load(model)
    docs = [nlp.make_doc(f"{span}.") for span in spans]
    for doc in docs:
        for token in doc[1:]:
            token.is_sent_start = False
    as_line = partial(_as_line, dict(model.labels))
    return ["\n".join(map(as_line, doc)) for doc in nlp.pipe(docs, batch_size=64)]


def _as_line(labels: dict[str, str], t: Any) -> str:
    dep = labels.get(f"{t.dep_} {t.pos_}") or labels.get(t.dep_, t.dep_)
    return f"{t.lower_}\t{t.lemma_.lower()}\t{t.pos_}\t{t.tag_}\t{t.morph}\t{dep}\t{t.head.i}"
