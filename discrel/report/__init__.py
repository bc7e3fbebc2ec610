"""Results as the reader sees them: beside the papers' figures, as tables, plots and verdicts."""

from discrel.report import plots, tables
from discrel.report.page import ChapterPage

__all__ = ["ChapterPage", "plots", "tables"]
