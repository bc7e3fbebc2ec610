"""What a chapter's computing leaves for its page: result rows, predictions and notes."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from discrel.evaluation.scores import result_rows
from discrel.files.writing import escape_formulas
from discrel.report.claims import CLAIMS, DECIDING, PAPER_PROTOCOL
from discrel.report.results import KEYS, RESULTS_FOLDER, as_results, read_results, with_paper


class Recorder:
    """It writes to the folder that the runner names, and starts from what that already holds.

    Without `has_paper`, the rows get no figure of the papers', which are about other test examples.
    """

    def __init__(self, language: str, *, has_paper: bool = True) -> None:
        self._blank = {} if has_paper else {"paper": float("nan")}
        self.language, self._folder = language, os.environ.get(RESULTS_FOLDER)
        self.results = as_results(result_rows([]), "", language)
        self.notes: dict[str, Any] = {}
        self._evidence: dict[str, pd.DataFrame] = {}
        if self._folder and (path := Path(self._folder, "notes.json")).exists():
            self.notes = json.loads(path.read_bytes())
        if self._folder and (path := Path(self._folder, "results.csv")).exists():
            self.results = with_paper(read_results(path)).assign(**self._blank)
            self._save(self.results, path.name)

    def record(self, experiment: str, *rows: pd.DataFrame, language: str | None = None) -> pd.DataFrame:
        """Keep result rows, and return them with the paper's figures. A row recorded again is replaced."""
        added = as_results(pd.concat(rows), experiment, language or self.language).assign(**self._blank)
        both = pd.concat([self.results, added]) if len(self.results) else added
        self.results = both.drop_duplicates(KEYS, keep="last").reset_index(drop=True)
        self._save(self.results, "results.csv")
        return added

    def record_each(self, experiments: Mapping[str, pd.DataFrame]) -> None:
        for experiment, rows in experiments.items():
            self.record(experiment, rows)

    def record_claim(
        self, claim: str, part: str, deciding: pd.DataFrame, paper_protocol: pd.DataFrame | None = None
    ) -> None:
        """The one row that decides a part of a claim, and the same row under the paper's own protocol."""
        for metric, row in {DECIDING: deciding, PAPER_PROTOCOL: paper_protocol}.items():
            if row is not None and not row.empty:
                self.record(claim, row.assign(system=part, metric=metric))

    def record_choice(self, name: str, choice: str, parts: Sequence[pd.DataFrame]) -> None:
        """The row that would decide each part of a claim, had we made another choice."""
        claim = CLAIMS[name]
        rows = (
            row.assign(system=part.name, metric=DECIDING)
            for part, row in zip(claim.parts, parts, strict=True)
        )
        self.record(claim.under(choice), *rows, language=claim.language)

    def record_predictions(self, predictions: pd.DataFrame) -> None:
        """Publish folds and predictions by example id, with a column for each system."""
        self._save(_by_example(predictions), "predictions.csv")

    def record_evidence(
        self, experiment: str, predictions: pd.DataFrame, headline: Iterable[str] = ()
    ) -> None:
        """Publish the predictions that a verdict or a headline rests on, with each example's document.

        `headline` names the systems that make up the chapter's file of predictions, which the runner derives
        from this evidence.
        """
        systems = sorted(set(headline))
        if systems:
            self.note(headline_predictions={"experiment": experiment, "systems": systems})
        self._evidence[experiment] = _by_example(predictions, "doc")
        self._save(pd.concat(self._evidence, names=["experiment"]).reset_index(level=0), "evidence.csv.gz")

    def note(self, **facts: Any) -> None:
        """Keep what the page shows and is no result: a number, a text, a list or a small table."""

        def plain(value: Any) -> Any:
            return value.to_dict("list") if isinstance(value, pd.DataFrame) else value.tolist()

        self.notes |= json.loads(json.dumps(facts, default=plain))
        if self._folder:
            text = json.dumps(self.notes, indent=1, ensure_ascii=False)
            Path(self._folder, "notes.json").write_text(text + "\n", encoding="utf-8")

    def _save(self, table: pd.DataFrame, name: str) -> None:
        if self._folder:
            # Without its date, an archive of the same results is the same file.
            compression: Any = {"method": "gzip", "mtime": 0} if name.endswith(".gz") else None
            escape_formulas(table).to_csv(Path(self._folder, name), index=False, compression=compression)


def _by_example(predictions: pd.DataFrame, *more: str) -> pd.DataFrame:
    keys = ["repeat", "fold", "id", "relation", *more]
    return predictions.pivot(index=keys, columns="system", values="predicted").reset_index()
