"""How a figure is written, the same way in tables, sentences and files."""

import re

import pandas as pd


def rounded(results: pd.DataFrame) -> pd.DataFrame:
    """Round the figures of result rows to four decimals, since their last bits differ between processors."""
    return results.round(dict.fromkeys(["value", "low", "high", "paper"], 4))


def number(value: float, decimals: int = 1) -> str:
    """Write a number with a true minus sign and no negative zero. A missing number gives an empty text."""
    if pd.isna(value):
        return ""
    return f"{value:z,.{decimals}f}".replace("-", "−")


def paper_number(value: float) -> str:
    """Write a paper's number with the decimals that the paper printed."""
    if pd.isna(value):
        return ""
    return f"{value:,.10g}".replace("-", "−")


def interval(row: pd.Series, decimals: int = 1) -> str:
    """Write a result row's interval in brackets. A row without one gives an empty text."""
    if pd.isna(row["low"]):
        return ""
    low = number(row["low"], decimals)
    if pd.isna(row["high"]):
        return f"[{low} or more]"
    return f"[{low}, {number(row['high'], decimals)}]"


def with_interval(row: pd.Series) -> str:
    """Write a result row's value, and then its interval if it has one."""
    # Counts and indices have no interval, and may need a second decimal.
    decimals = 2 if pd.isna(row["low"]) and abs(row["value"]) < 1 else 1
    return f"{number(row['value'], decimals)} {interval(row)}".strip()


def side_of_zero(row: pd.Series) -> str:
    """Say in words where a result row's interval lies."""
    if row["low"] > 0:
        return "above zero"
    if row["high"] < 0:
        return "below zero"
    return "on both sides of zero"


def literal(text: str) -> str:
    """Escape a user's text for a sentence in Markdown, so that none of its signs acts as markup."""
    return re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", text)
