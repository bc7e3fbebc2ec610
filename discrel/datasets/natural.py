"""Natural examples: which annotated relations count as implicit."""

import re
from collections.abc import Iterable

import pandas as pd

from discrel import cache
from discrel.corpora import annodis, gdtb, gum
from discrel.corpora.annotated import Link
from discrel.corpora.lexicons import lexconn_forms
from discrel.corpora.sample import sample_examples
from discrel.datasets.own import own_natural
from discrel.errors import require_choice
from discrel.examples import RELATIONS, examples_table, resolve_labels
from discrel.mining.connectives import forms_pattern, load_lexicon
from discrel.profiles import ProfileLike, get_profile
from discrel.text.normalise import normalise_span

# The first of each language is the one that its paper used.
VARIANTS = {
    "fr": ("implicit", "label-blind", "adjacent", "annotated"),
    "en": ("unmarked", "implicit", "causal-only", "annotated", "gdtb"),
}
OWN_VARIANTS = ("default", "annotated", "implicit", "label-blind")


def natural_examples(
    language: str, profile: ProfileLike, variant: str = "default", labels: str = "default"
) -> pd.DataFrame:
    """Examples that people labelled, from ANNODIS or GUM. The book's first chapter defines the variants."""
    labels = resolve_labels(language, labels)
    if (own := get_profile(profile).own).natural:
        return _variant_of_own(own_natural(own, language, labels), language, profile, variant)
    require_choice(f"variant for {language}", variant, ("default", *VARIANTS[language]))
    variant = VARIANTS[language][0] if variant == "default" else variant
    if variant == "label-blind":
        return label_blind(natural_examples(language, profile, "implicit", labels), language, profile)
    if get_profile(profile).is_sample:
        return sample_examples(language)
    entry_key = cache.key(
        variant, labels, cache.code("corpora", "text", "mining", "datasets/natural.py", "examples.py")
    )
    build = _from_annodis if language == "fr" else _from_gdtb if variant == "gdtb" else _from_gum
    return cache.table(f"natural-{language}", entry_key, lambda: build(variant, labels))


def annotated_links(language: str) -> Iterable[Link]:
    """All that the annotators marked, whatever the relation."""
    return annodis.annodis_links() if language == "fr" else gum.gum_links(secondary=True)


def connective_patterns(language: str, profile: ProfileLike) -> dict[str, re.Pattern[str]]:
    """For each relation, the forms that may signal it: all of LexConn's for French, or else the miner's."""
    profile = get_profile(profile)
    if language == "fr" and not (profile.is_sample or profile.own.natural):
        forms = lexconn_forms()
    else:
        connectives = load_lexicon(language).connectives
        forms = {
            relation: {form for each in connectives if each.relation == relation for form in each.forms}
            for relation in RELATIONS[language]
        }
    return {relation: forms_pattern(forms[relation], re.IGNORECASE) for relation in RELATIONS[language]}


def label_blind(examples: pd.DataFrame, language: str, profile: ProfileLike) -> pd.DataFrame:
    """The same examples with the connective forms of every relation deleted, whatever the label."""
    patterns = connective_patterns(language, profile).values()

    def blind(span: str) -> str:
        # A deletion can bring the words of another form together.
        while found := [match.span() for pattern in patterns for match in pattern.finditer(span)]:
            start, end = max(found, key=lambda extent: extent[1] - extent[0])
            span = normalise_span(re.sub(r",\s*,", ",", f"{span[:start]} {span[end:]}"))
        return span

    unparsed = examples.drop(columns=["left_parse", "right_parse"], errors="ignore")
    return unparsed.assign(left=examples["left"].map(blind), right=examples["right"].map(blind))


def holds_connective(examples: pd.DataFrame, language: str, profile: ProfileLike) -> pd.Series:
    """Whether a user's file marks an example as explicit, or a span holds a form of its own relation."""
    patterns = connective_patterns(language, profile)
    spans = zip(examples["relation"], examples["left"] + " ; " + examples["right"], strict=True)
    found = [relation in patterns and bool(patterns[relation].search(text)) for relation, text in spans]
    holds_form = pd.Series(found, examples.index, dtype=bool)
    kinds = examples.get("rel_type", pd.Series("", examples.index))
    # Corpora in the PDTB's style also list the connective that an implicit relation could have had.
    return (kinds == "explicit") | ((kinds != "implicit") & ((examples["connective"] != "") | holds_form))


def _variant_of_own(
    examples: pd.DataFrame, language: str, profile: ProfileLike, variant: str
) -> pd.DataFrame:
    require_choice("variant for your own examples", variant, OWN_VARIANTS)
    if variant == "implicit":
        examples = examples[~holds_connective(examples, language, profile)].reset_index(drop=True)
    return label_blind(examples, language, profile) if variant == "label-blind" else examples


def _from_annodis(variant: str, labels: str) -> pd.DataFrame:
    patterns = connective_patterns("fr", "full")
    rows = []
    for link in annodis.annodis_links():
        # "adjacent" keeps the pairs that the miner could have made.
        if variant == "adjacent" and not (link.sentence_gap <= 1 and link.has_verbs):
            continue
        if relation := annodis.RELATION_OF.get(link.label):
            units = (link.document.text(unit) for unit in (link.left, link.right))
            forms = [form.lower() for unit in units for form in patterns[relation].findall(unit)]
            if variant == "annotated" or not forms:
                rows.append(link.example("annodis", relation, labels) | {"connective": ", ".join(forms)})
    return examples_table(rows)


def _from_gum(variant: str, labels: str) -> pd.DataFrame:
    unambiguous = load_lexicon("en").by_form

    def is_wanted(link: Link) -> bool:
        if variant == "annotated":
            return True
        if variant == "implicit":
            return not link.markers
        is_unmarked = not any(marker in unambiguous for marker in link.markers)
        return is_unmarked and (variant != "causal-only" or link.label not in gum.NON_CAUSAL)

    pairs = (gum.as_sporleder_pair(link) for link in gum.gum_links() if link.label in gum.RELATION_OF)
    return examples_table(
        pair.example("gum", gum.RELATION_OF[pair.label], labels) for pair in pairs if pair and is_wanted(pair)
    )


def _from_gdtb(_: str, labels: str) -> pd.DataFrame:
    pairs = (gum.as_sporleder_pair(link) for link in gdtb.gdtb_links() if link.kind == "implicit")
    return examples_table(
        pair.example("gdtb", gdtb.RELATION_OF[pair.label], labels) for pair in pairs if pair
    )
