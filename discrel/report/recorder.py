"""What a chapter's computing leaves for its page: result rows, evidence and notes."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from discrel.evaluation.scores import result_rows
from discrel.files.writing import escape_formulas
from discrel.report.claims import DECIDING, PAPER_PROTOCOL
from discrel.report.results import EVIDENCE_KEYS, KEYS, RESULTS_FOLDER, as_stored, read_results

_RESULTS_FILE = "results.csv"
_EVIDENCE_FILE = "evidence.csv.gz"
_NOTES_FILE = "notes.json"


class Recorder:
    """The results, evidence and notes of one run of a chapter.

    If the runner names a folder, each record is written to it at once. The recorder starts from what that
    folder already holds, which is how a redraw finds its results.
    """

    def __init__(self, language: str | None) -> None:
        self.language = language
        self.results = self._with_paper(result_rows([]).assign(experiment="", language=language or ""))
        self.notes: dict[str, Any] = {}
        self._evidence: dict[str, pd.DataFrame] = {}
        folder = os.environ.get(RESULTS_FOLDER)
        self._folder = Path(folder) if folder else None
        if self._folder:
            self._resume(self._folder)

    def record(self, experiment: str, *rows: pd.DataFrame, language: str | None = None) -> pd.DataFrame:
        """Keep result rows, and return them with the paper's figures. A row recorded again is replaced."""
        named = pd.concat(rows).assign(experiment=experiment, language=language or self.language or "")
        added = self._with_paper(named)
        # An empty table would bring its own dtypes into the join.
        joined = added if self.results.empty else pd.concat([self.results, added])
        self.results = joined.drop_duplicates(KEYS, keep="last").reset_index(drop=True)
        self._save_results()
        return added

    def record_each(self, experiments: Mapping[str, pd.DataFrame]) -> None:
        """Keep the result rows of several experiments."""
        for experiment, rows in experiments.items():
            self.record(experiment, rows)

    def record_claim(
        self, claim: str, part: str, deciding: pd.DataFrame, paper_protocol: pd.DataFrame | None = None
    ) -> None:
        """Keep the one row that decides a part of a claim, and the same row under the paper's protocol."""
        for metric, row in ((DECIDING, deciding), (PAPER_PROTOCOL, paper_protocol)):
            if row is not None and not row.empty:
                self.record(claim, row.assign(system=part, metric=metric))

    def record_evidence(
        self, experiment: str, predictions: pd.DataFrame, headline: Iterable[str] = ()
    ) -> None:
        """Publish the predictions that a verdict or a headline rests on, with a column for each system.

        `headline` names the systems that make up the chapter's file of predictions, which the runner derives
        from this evidence.
        """
        systems = sorted(set(headline))
        if systems:
            self.note(headline_predictions={"experiment": experiment, "systems": systems})
        by_example = predictions.pivot(index=EVIDENCE_KEYS, columns="system", values="predicted")
        self._evidence[experiment] = by_example.reset_index()
        if self._folder:
            evidence = pd.concat(self._evidence, names=["experiment"]).reset_index(level="experiment")
            # Without its date, an archive of the same results is the same file.
            escape_formulas(evidence).to_csv(
                self._folder / _EVIDENCE_FILE, index=False, compression={"method": "gzip", "mtime": 0}
            )

    def note(self, **facts: object) -> None:
        """Keep what the page shows and is no result: a number, a text, a list or a small table."""
        # Through JSON, so that a run sees the same notes as a redraw.
        self.notes |= json.loads(json.dumps(facts, default=_as_plain_data))
        if self._folder:
            text = json.dumps(self.notes, indent=1, ensure_ascii=False)
            (self._folder / _NOTES_FILE).write_text(text + "\n", encoding="utf-8")

    def _resume(self, folder: Path) -> None:
        if (folder / _NOTES_FILE).exists():
            self.notes = json.loads((folder / _NOTES_FILE).read_bytes())
        if (folder / _RESULTS_FILE).exists():
            # The papers' figures are looked up again, so that a redraw takes up a correction of them.
            self.results = self._with_paper(read_results(folder / _RESULTS_FILE))
            self._save_results()

    def _with_paper(self, results: pd.DataFrame) -> pd.DataFrame:
        """Return the rows as they are stored, with no figure of a paper's.

        The page looks those up. So a chapter's computing does not depend on the claims or on their wording.
        """
        return as_stored(results.assign(paper=np.nan))

    def _save_results(self) -> None:
        if self._folder:
            escape_formulas(self.results).to_csv(self._folder / _RESULTS_FILE, index=False)


def _as_plain_data(value: pd.DataFrame | pd.Series | np.ndarray | np.generic) -> object:
    """Convert what `json` cannot write by itself."""
    if isinstance(value, pd.DataFrame):
        return value.to_dict("list")
    return value.tolist()
