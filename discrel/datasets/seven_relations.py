"""A mined pool of the seven relations: short examples, between two sentences where the text has enough."""

from functools import partial
from itertools import chain
from typing import NamedTuple

import pandas as pd

from discrel import cache
from discrel.corpora.raw_sources import read_raw
from discrel.corpora.stand_in import stand_in_pool
from discrel.datasets.discogem import shares_a_document
from discrel.datasets.overlap import holds_a_span
from discrel.datasets.running_text import CORPORA, annotated_pairs
from discrel.errors import require_choice
from discrel.examples import COLUMNS
from discrel.languages import Language, get_language
from discrel.languages.seven import SEVEN_CONNECTIVES
from discrel.mining.candidates import Candidate, find_candidates
from discrel.mining.chunks import by_chunk
from discrel.mining.connectives import load_lexicon
from discrel.mining.coverage import Coverage
from discrel.mining.own_connectives import with_connectives
from discrel.mining.pool import draw_pool
from discrel.profiles import PROFILES


class Recipe(NamedTuple):
    """How a language's pool is drawn."""

    per_relation: int
    most_words: int
    """The limit for both spans together. An encoder's time goes by the word."""
    text: tuple[str, ...] = ()
    """The sources to mine, if the language's profiles name none."""


RECIPES = {
    "en": Recipe(per_relation=2_000, most_words=40),
    "fr": Recipe(per_relation=1_000, most_words=45),
    # There is too little German text to spare the longer examples.
    "de": Recipe(per_relation=1_000, most_words=60, text=("gnad",)),
}
# The candidates that it takes to get one example, since the parser rejects some.
CANDIDATES_PER_EXAMPLE = 1.25


def mined_seven(code: str, profile: str, per_relation: int | None = None) -> pd.DataFrame:
    """Return a language's mined examples of the seven relations, labelled in text order and sorted by id.

    None shares a span with an annotated corpus of the language, or a sitting or an article with DiscoGeM.
    All are given as two sentences, since the position would betray the label. `pattern` still tells which
    were mined within one. `per_relation` is the most examples of a relation, by default the recipe's.

    Examples
    --------
    >>> mined_seven("fr", "sample")["relation"].nunique()
    7
    """
    require_choice("language", code, RECIPES)
    require_choice("profile", profile, PROFILES)
    if PROFILES[profile].is_sample:
        return stand_in_pool(code).sort_values("id", ignore_index=True)

    recipe = RECIPES[code]
    language = with_connectives(get_language(code), SEVEN_CONNECTIVES[code])
    sources = language.study["profiles"][profile]["text"] or recipe.text
    scans = [_short_candidates(source, language, recipe.most_words) for source in sources]
    candidates = pd.concat(scans, ignore_index=True)
    corpora = [name for name, corpus in CORPORA.items() if corpus.language == code]
    if "discogem" in corpora:
        candidates = candidates[~shares_a_document(candidates)]
    annotated = pd.concat([annotated_pairs(name, profile)[["left", "right"]] for name in corpora])
    return draw_seven(candidates, annotated, language, per_relation or recipe.per_relation)


@cache.stage("seven-scan")
def _short_candidates(source: str, language: Language, most_words: int) -> pd.DataFrame:
    find = partial(find_candidates, load_lexicon(language), "text-order")
    found = chain.from_iterable(by_chunk(find, read_raw(source, language.code), Coverage(), "Reading"))
    short = [each for each in found if len(f"{each.left} {each.right}".split()) <= most_words]
    return pd.DataFrame(short, columns=Candidate._fields)


@cache.stage("seven-pool")
def draw_seven(
    candidates: pd.DataFrame, annotated: pd.DataFrame, language: Language, per_relation: int
) -> pd.DataFrame:
    """Draw up to `per_relation` examples of each relation, in like proportions from the sources.

    A relation takes candidates from within a sentence only as far as it lacks others. An example whose
    sentences hold a span of the `annotated` pairs is dropped.
    """
    ordered = candidates.sort_values(["inter_sentential", "id", "source"], ascending=[False, True, True])
    ordered = ordered.drop_duplicates("id", ignore_index=True)
    is_needed = ordered.groupby("relation").cumcount() < per_relation * CANDIDATES_PER_EXAMPLE
    shortlist = ordered[ordered["inter_sentential"] | is_needed]

    # What a scarce relation leaves of the total would go to the others, and be parsed for nothing.
    size = int(shortlist["relation"].value_counts().clip(upper=per_relation).sum())
    pool = draw_pool(shortlist, load_lexicon(language), size, balanced=False, held_out=(), parses=False)
    pool = pool[~holds_a_span(pool, annotated)].groupby("relation").head(per_relation)
    return pool[list(COLUMNS)].assign(inter_sentential=True).reset_index(drop=True)
