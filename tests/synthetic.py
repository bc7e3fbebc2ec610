"""Small tables of examples with a known structure."""

import numpy as np
import pandas as pd


def synthetic(seed=0, natural=120, artificial=240):
    """Examples whose left word names the relation half of the time. A number sets each pair apart."""
    rng = np.random.default_rng(seed)
    n = natural + artificial
    relation = rng.choice(list("abc"), n, p=[0.5, 0.3, 0.2])
    return pd.DataFrame(
        {
            "id": [f"e{row}" for row in range(n)],
            "doc": [f"d{row // 4}" for row in range(n)],
            "relation": relation,
            "origin": ["natural"] * natural + ["artificial"] * artificial,
            "part": ["natural"] * natural
            + list(rng.choice(["train", "dev", "test"], artificial, p=[0.8, 0.1, 0.1])),
            "left": np.where(rng.random(n) < 0.5, relation, rng.choice(list("abc"), n)),
            "right": [f"w{word} {row}" for row, word in enumerate(rng.integers(6, size=n))],
        }
    )


def shifted(seed=0, natural=40, artificial=1500, noise=0.0, classes=4):
    """A matrix and its examples. Both origins follow one rule, but in column 0 the artificial rows mislead.

    The artificial rows' features are also shifted, and a share `noise` of their labels is random.
    """
    rule = np.random.default_rng(0).normal(size=(30, classes))
    rng = np.random.default_rng(seed)
    n = natural + artificial
    is_natural = np.arange(n) < natural
    X = rng.normal(size=(n, 30)) + 0.1 * ~is_natural[:, None]
    scores = X @ rule - 2 * np.outer(X[:, 0] * ~is_natural, rule[0])
    y = np.where(~is_natural & (rng.random(n) < noise), rng.integers(classes, size=n), scores.argmax(axis=1))
    return X, pd.DataFrame(
        {
            "id": [f"e{row}" for row in range(n)],
            "doc": [f"d{row // 2}" for row in range(n)],
            "relation": np.array(list("abcde"))[y],
            "origin": np.where(is_natural, "natural", "artificial"),
            "part": np.where(is_natural, "natural", "train"),
            "connective": [f"c{label}{row % 3}" for row, label in enumerate(y)],
        }
    )
