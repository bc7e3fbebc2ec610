"""A sheet of random implicit pairs, for a user to annotate."""

import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from discrel.classifier.descriptions import MEANINGS, usual_order
from discrel.classifier.model import Model, marked_as_earlier
from discrel.classifier.pair_reader import Batch
from discrel.classifier.pairs import sort_pairs
from discrel.datasets.implicit import is_implicit
from discrel.draws import digest_order
from discrel.errors import DiscrelError
from discrel.examples import mined_id
from discrel.files.workbook_writing import DropDown, write_workbook
from discrel.files.writing import write_tables
from discrel.parallel import progress


def sample_pairs(model: Model, batches: Iterable[Batch], size: int, seed: int) -> pd.DataFrame:
    """Draw up to `size` distinct implicit pairs, in random order, with only one batch in memory.

    A pair enters by a digest of its words and the seed. So the first rows are a random sample too, and a
    larger sample starts with the rows of a smaller one.
    """
    kept = pd.DataFrame()
    skipped: Counter[str] = Counter()
    with progress(None, "Reading", unit=" pairs", unit_scale=True) as bar:
        for batch in batches:
            candidates = pd.concat([kept, _candidates(model, batch.pairs, skipped)])
            candidates = candidates[~candidates.index.duplicated()]
            kept = candidates.iloc[digest_order(candidates.index.to_numpy(object), seed)[:size]]
            bar.update(len(batch.pairs))
    for reason, count in skipped.most_common():
        logging.getLogger("discrel").warning(f"Left {count:,} pairs out of the draw, since {reason}.")
    if kept.empty:
        raise DiscrelError("The input has no implicit pair to annotate.")
    return kept.reset_index(drop=True)


def as_sheet(labelled: pd.DataFrame) -> pd.DataFrame:
    """Return labelled pairs with a column `doc`, and an empty column `relation` after the spans."""
    sheet = marked_as_earlier(labelled, "relation")
    after_spans = max(list(sheet).index("left"), list(sheet).index("right")) + 1
    sheet.insert(after_spans, "relation", "")
    if "doc" not in sheet:
        sheet.insert(0, "doc", "")
    return sheet


def write_sheet(sheet: pd.DataFrame, model: Model, path: Path, *, force: bool = False) -> None:
    """Write the sheet. A workbook offers the model's relations, and hides its answers.

    An annotator who sees an answer tends to accept it, which would flatter the model in any later test.
    """
    if path.suffix.lower() != ".xlsx":
        write_tables([sheet], path, force=force)
        return
    hidden = [name for name in sheet.columns if name in model.columns or name.startswith("earlier_")]
    choices = {name: MEANINGS.get(name, "") for name in usual_order(model.relations)}
    write_workbook([sheet], path, force=force, hidden=hidden, drop_down=DropDown("relation", choices))


def _candidates(model: Model, pairs: pd.DataFrame, skipped: Counter[str]) -> pd.DataFrame:
    """Return the pairs that may be drawn, indexed by a digest of their words, and count the unusable ones."""
    sorted_pairs = sort_pairs(pairs, model.language, model.finder)
    skipped.update(reason for reason in sorted_pairs.reasons if reason)
    # `train` has a stricter test, and must not drop a row that the user has annotated.
    is_wanted = sorted_pairs.is_implicit & is_implicit(sorted_pairs.examples, model.language).to_numpy()
    examples = sorted_pairs.examples[is_wanted]
    ids = [mined_id(left, right) for left, right in zip(examples["left"], examples["right"], strict=True)]
    return pairs.iloc[sorted_pairs.positions[is_wanted]].set_axis(pd.Index(ids, dtype="str"))
