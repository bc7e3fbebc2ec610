"""The connective forms that are left in an example, to test whether they give its label away."""

import pandas as pd

from discrel.datasets.natural import connective_patterns
from discrel.profiles import ProfileLike


def connective_features(examples: pd.DataFrame, language: str, profile: ProfileLike) -> pd.DataFrame:
    """For each relation, whether either span holds a form that may signal it."""
    text = examples["left"] + " ; " + examples["right"]
    patterns = connective_patterns(language, profile)
    return pd.DataFrame(
        {f"{name} form": text.map(found.findall).map(bool) for name, found in patterns.items()}
    )
