"""The annotated corpora's own explicit relations, with the connective removed as the miner would."""

from dataclasses import replace

import pandas as pd

from discrel import cache
from discrel.corpora import gdtb, gum
from discrel.datasets.artificial import artificial_examples
from discrel.datasets.natural import label_blind, natural_examples
from discrel.examples import examples_table, resolve_labels
from discrel.profiles import ProfileLike, get_profile
from discrel.text.normalise import normalise_span

# The sample annotates no explicit relation, so what is mined from this source stands in for them.
SAMPLE_STAND_IN = "sample-debate"


def explicit_examples(
    language: str, profile: ProfileLike, variant: str = "default", labels: str = "default"
) -> pd.DataFrame:
    """Those that match the natural examples of `variant`: the same documents and the same scheme."""
    labels = resolve_labels(language, labels)
    if get_profile(profile).is_sample:
        mined = artificial_examples(language, profile, labels)
        return mined[mined["source"] == SAMPLE_STAND_IN].reset_index(drop=True)
    if language == "fr":
        annotated = natural_examples(language, profile, "annotated", labels)
        explicit = label_blind(annotated[annotated["connective"] != ""], language, profile)
        return explicit.assign(origin="artificial").reset_index(drop=True)
    is_gdtb = variant == "gdtb"
    entry_key = cache.key(
        is_gdtb, labels, cache.code("corpora", "text", "datasets/explicit.py", "examples.py")
    )
    return cache.table("explicit-en", entry_key, lambda: _from_gum(labels, is_gdtb=is_gdtb))


def _from_gum(labels: str, *, is_gdtb: bool) -> pd.DataFrame:
    links = (link for link in gdtb.gdtb_links() if link.kind == "explicit") if is_gdtb else gum.gum_links()
    relation_of = gdtb.RELATION_OF if is_gdtb else gum.RELATION_OF
    rows = []
    for link in links:
        if link.label in relation_of and link.marker_tokens and (pair := gum.as_sporleder_pair(link)):
            left, right = (
                [at for at in unit if at not in link.marker_tokens] for unit in (pair.left, pair.right)
            )
            row = replace(pair, left=left, right=right).example("gum", relation_of[link.label], labels)
            # "It is, however, late" leaves two commas.
            rows.append(
                row | {side: normalise_span(str(row[side]).replace(",,", "")) for side in ("left", "right")}
            )
    return examples_table(rows).assign(origin="artificial")
