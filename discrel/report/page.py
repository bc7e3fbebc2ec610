"""A chapter's page: it states its parameters, keeps its results, and words what depends on them."""

import os
import shlex
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import HTML, Markdown, display

from discrel.files.writing import inert
from discrel.parameters import check_parameters, own_data
from discrel.profiles import get_profile
from discrel.report import tables
from discrel.report.banner import banner
from discrel.report.claims import CLAIMS, DECIDING, PAPER_PROTOCOL, weakest
from discrel.report.formats import LANGUAGE_NAMES, with_interval
from discrel.report.results import KEYS, RESULTS_FOLDER, as_results


class Page:
    """Make one at the top of a notebook, from its name, its language if that is fixed, and its parameters."""

    def __init__(self, notebook: str, only_language: str = "", /, **parameters: Any) -> None:
        check_parameters(parameters)
        self.notebook = notebook
        self.parameters = {name: value for name, value in parameters.items() if value != ""}
        self.language = parameters.get("language", only_language)
        self.profile = get_profile(parameters["profile"], **vars(own_data(parameters, self.language)))
        self._recorded: list[pd.DataFrame] = []
        display(HTML(banner(self.profile, self.language, self.parameters)))

    @property
    def results(self) -> pd.DataFrame:
        """All that was recorded. A cell that runs again replaces its rows."""
        return pd.concat(self._recorded).drop_duplicates(KEYS, keep="last").reset_index(drop=True)

    def record(self, experiment: str, *rows: pd.DataFrame, language: str | None = None) -> pd.DataFrame:
        """Keep result rows for the chapter's CSV, and return them with the paper's figures."""
        self._recorded.append(as_results(pd.concat(rows), experiment, language or self.language))
        self._save(self.results, "results.csv")
        return self._recorded[-1]

    def record_predictions(self, predictions: pd.DataFrame) -> None:
        """Publish folds and predictions by example id, with a column for each system."""
        wide = predictions.pivot(
            index=["repeat", "fold", "id", "relation"], columns="system", values="predicted"
        )
        self._save(wide.reset_index(), "predictions.csv")

    def record_claim(
        self, claim: str, part: str, deciding: pd.DataFrame, paper_protocol: pd.DataFrame | None = None
    ) -> None:
        """The one row that decides a part of a claim, and the same row under the paper's own protocol."""
        for metric, row in {DECIDING: deciding, PAPER_PROTOCOL: paper_protocol}.items():
            if row is not None and not row.empty:
                self.record(claim, row.assign(system=part, metric=metric))

    def recorded(self, experiment: str, metric: str | None = None) -> pd.DataFrame:
        """The rows of an experiment and of its protocols: "gain" finds "gain, repeated" too."""
        results = self.results
        own = results[results["experiment"].str.partition(", ")[0] == experiment]
        return own if metric is None else own[own["metric"] == metric]

    def row(self, experiment: str, system: str, metric: str = "accuracy", relation: str = "all") -> pd.Series:
        results = self.results.set_index(["experiment", "system", "metric", "relation"]).sort_index()
        return results.loc[[(experiment, system, metric, relation)]].iloc[0]

    def figure(self, experiment: str, system: str, metric: str = "accuracy", relation: str = "all") -> str:
        """A recorded value with its interval, for a sentence."""
        return with_interval(self.row(experiment, system, metric, relation))

    def say(self, sentence: str) -> None:
        """Prose that depends on a result, in Markdown. Pass a user's text through `formats.literal`."""
        display(Markdown(sentence))

    def verdict(self, *names: str) -> None:
        """Each claim's evidence and, on real corpora in the paper's language, its verdict."""
        for claim in map(CLAIMS.__getitem__, names):
            table = claim.table(self.results)
            if len(table) < len(claim.parts):
                self.say(f"**{claim.id}. {claim.claim}.** This run does not test all of it.")
                continue
            if self.profile.is_sample:
                outcome = "The sample gives no verdict."
            elif self.language != claim.language:
                outcome = f"The claim is about {LANGUAGE_NAMES[claim.language]}, so it gets no verdict here."
            else:
                outcome = ""
            verdict = outcome or f"Verdict: **{weakest(table['verdict'])}**."
            self.say(f"**{claim.id}. {claim.claim}.** {verdict}")
            display(tables.plain(table.drop(columns="verdict") if outcome else table))

    def rerun(self) -> None:
        """The command that makes this page again."""
        options = [
            f"-p {name} {shlex.quote(str(value))}"
            for name, value in self.parameters.items()
            if name != "profile"
        ]
        lines = [f"discrel run {self.notebook} --profile {self.profile.name}"]
        lines += [" ".join(options[start : start + 3]) for start in range(0, len(options), 3)]
        command = " \\\n    ".join(lines)
        display(HTML(f'<div class="highlight"><pre>{escape(command)}</pre></div>'))

    def _save(self, table: pd.DataFrame, name: str) -> None:
        if folder := os.environ.get(RESULTS_FOLDER):
            inert(table).to_csv(Path(folder, name), index=False)
