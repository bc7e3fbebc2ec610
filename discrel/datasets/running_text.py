"""The annotated corpora's pairs as `predict` meets them in running text, under the eight relations."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from discrel import cache
from discrel.corpora import annodis
from discrel.corpora.annotated import Link, read_conllu
from discrel.corpora.discogem import discogem_pairs, discogem_rows
from discrel.corpora.pcc import pcc_pairs
from discrel.corpora.pdtb import SENSES, read_pdtb, relation_of
from discrel.corpora.sources import SOURCES
from discrel.corpora.stand_in import stand_in_pairs
from discrel.datasets.gum import document_splits
from discrel.errors import require_choice
from discrel.examples import relabel
from discrel.languages import Language, get_language
from discrel.mining.connectives import load_lexicon
from discrel.profiles import PROFILES
from discrel.text.normalise import normalise_span

SEVEN = tuple(SENSES)
# The relations with no connective that the Penn Discourse Treebank's own evaluations use.
IMPLICIT_KINDS = ("implicit", "entrel", "norel")
COLUMNS = ["id", "doc", "split", "genre", "left", "right", "inter_sentential", "relation", "rel_type"]


def annotated_pairs(corpus: str, profile: str) -> pd.DataFrame:
    """Return a corpus's pairs or, on the sample profile, the stand-in of its language.

    Parameters
    ----------
    corpus : {"gdtb", "discogem", "gentle", "pcc", "annodis"}
        The corpus. ANNODIS marks no connectives, so its `rel_type` is "unknown".
    profile : str
        "sample", "quick" or "full". The last two give the same pairs.

    Returns
    -------
    DataFrame
        The columns of `gdtb_pairs`. `left` and `right` are normalised as every example's spans are, and
        `left_as_written` and `right_as_written` keep their punctuation.

    Examples
    --------
    >>> annotated_pairs("pcc", "sample").loc[2, ["right", "relation"]].tolist()
    ['Eine Eisschicht schützt die Knospen', 'explanation']
    """
    require_choice("corpus", corpus, CORPORA)
    require_choice("profile", profile, PROFILES)
    language, read = CORPORA[corpus]
    pairs = stand_in_pairs(language) if PROFILES[profile].is_sample else read()
    return _normalised(pairs[COLUMNS].reset_index(drop=True))


@cache.stage("running-text")
def _normalised(pairs: pd.DataFrame) -> pd.DataFrame:
    spans = pairs[["left", "right"]].map(lambda span: normalise_span(span) or "-")
    return pairs.assign(
        left=spans["left"],
        right=spans["right"],
        left_as_written=pairs["left"],
        right_as_written=pairs["right"],
    )


@cache.stage("running-text")
def gdtb_pairs() -> pd.DataFrame:
    """Return GDTB's relations between two adjacent sentences, which are given whole, or within one.

    The columns are `id`, `doc`, `split`, `genre`, `left`, `right`, `inter_sentential`, `relation` and
    `rel_type`, which is GDTB's kind of relation in lower case. A pair with several senses has a row for each.
    """
    # The Reddit documents have underscores for text.
    paths = [path for path in SOURCES["gdtb"].glob("gold/00/GUM_*") if "_reddit_" not in path.name]
    pairs = _pdtb_pairs(paths, SOURCES["gum"].folder() / "dep")
    return pairs.assign(split=pairs["doc"].map(document_splits()))


@cache.stage("running-text")
def _gentle() -> pd.DataFrame:
    source = SOURCES["gentle"]
    return _pdtb_pairs(source.glob("gold/00/GENTLE_*"), source.folder() / "dep").assign(split="test")


def _discogem() -> pd.DataFrame:
    pairs = _discogem_sentences(get_language("en"))
    return pairs.assign(split="test", inter_sentential=True, rel_type="implicit")


@cache.stage("running-text")
def _discogem_sentences(language: Language) -> pd.DataFrame:
    return discogem_pairs(discogem_rows(), load_lexicon(language).split)


def _pcc() -> pd.DataFrame:
    return pcc_pairs().assign(split="test", genre="commentary", inter_sentential=True)


@cache.stage("running-text")
def _annodis() -> pd.DataFrame:
    def in_text_order(link: Link) -> str:
        relation, _ = relabel(annodis.AMONG_EIGHT.get(link.label, "other"), link.direction, "text-order")
        return relation

    pairs = pd.DataFrame(_pairs(annodis.annodis_links(), in_text_order))
    return pairs.assign(
        split=pairs["id"].str.extract(r"_(train|dev|test):")[0],
        genre=pairs["doc"].str.extract("([a-z]+)")[0],
        rel_type="unknown",
    )


def _pdtb_pairs(paths: list[Path], parses: Path) -> pd.DataFrame:
    """Read files of relations, whose tokens are in the folder `parses`."""
    rows: list[dict[str, object]] = []
    for path in paths:
        document = read_conllu(parses / f"{path.name}.conllu")[path.name]
        rows += _pairs(read_pdtb(path, document), lambda link: relation_of(link.label))
    pairs = pd.DataFrame(rows)
    return pairs.assign(genre=pairs["doc"].str.split("_").str[1])


def _pairs(links: Iterator[Link], relation: Callable[[Link], str]) -> Iterator[dict[str, object]]:
    for link in links:
        document = link.document
        left_sentence = document.sentence_of[link.left[-1]]
        right_sentence = document.sentence_of[link.right[0]]
        if right_sentence == left_sentence + 1:
            left, right = (
                document.text(document.sentences[left_sentence]),
                document.text(document.sentences[right_sentence]),
            )
        elif right_sentence == left_sentence and link.left[-1] < link.right[0]:
            left, right = document.text(link.left), document.text(link.right)
        else:
            continue
        yield {
            "id": link.id,
            "doc": document.name,
            "left": left,
            "right": right,
            "inter_sentential": right_sentence != left_sentence,
            "relation": relation(link),
            "rel_type": link.kind,
        }


class PairCorpus(NamedTuple):
    """A corpus's language, and what reads its pairs as they are written."""

    language: str
    read: Callable[[], pd.DataFrame]


CORPORA = {
    "gdtb": PairCorpus("en", gdtb_pairs),
    "discogem": PairCorpus("en", _discogem),
    "gentle": PairCorpus("en", _gentle),
    "pcc": PairCorpus("de", _pcc),
    "annodis": PairCorpus("fr", _annodis),
}
