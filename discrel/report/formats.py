"""How a figure is written, the same way in tables, sentences and files."""

import re

import pandas as pd


def rounded(results: pd.DataFrame) -> pd.DataFrame:
    """Without the last bits, which differ between processors."""
    return results.round(dict.fromkeys(["value", "low", "high", "paper"], 4))


def number(value: float, decimals: int = 1) -> str:
    return "" if pd.isna(value) else f"{value:z,.{decimals}f}".replace("-", "−")


def interval(row: pd.Series, decimals: int = 1) -> str:
    low, high = (number(row[end], decimals) for end in ("low", "high"))
    return f"[{low}, {high}]" if low and high else low and f"[{low} or more]"


def with_interval(row: pd.Series) -> str:
    # Counts and indices have no interval, and may need a second decimal.
    decimals = 2 if pd.isna(row["low"]) and abs(row["value"]) < 1 else 1
    return f"{number(row['value'], decimals)} {interval(row)}".strip()


def side_of_zero(row: pd.Series) -> str:
    """Where an interval lies."""
    return "above zero" if row["low"] > 0 else "below zero" if row["high"] < 0 else "on both sides of zero"


def literal(text: str) -> str:
    """A user's text, for a sentence in Markdown."""
    return re.sub(r"[^\w ]|_", lambda found: f"&#{ord(found[0])};", text)


def paper_number(value: float) -> str:
    """With the decimals that the paper printed."""
    return "" if pd.isna(value) else f"{value:,.10g}".replace("-", "−")
