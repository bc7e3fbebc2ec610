"""What a model's file says of the examples that it learnt from."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd


def provenance(examples: pd.DataFrame, sources: Iterable[str | Path]) -> dict[str, object]:
    """Name the examples' sources and count them. This holds no text, and no folder of the user's."""
    relations = examples["relation"]
    return {
        "source": ", ".join(Path(source).name for source in sources),
        "examples": len(examples),
        "by relation": relations[relations != ""].value_counts().sort_index().to_dict(),
    }
