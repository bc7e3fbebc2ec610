"""Small tables of examples with a known structure."""

import numpy as np
import pandas as pd


def synthetic(seed=0, natural=120, artificial=240):
    """Examples whose left word names the relation half of the time."""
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
            "right": [f"w{word}" for word in rng.integers(6, size=n)],
        }
    )
