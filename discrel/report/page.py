"""A chapter's page: it states its parameters, and words what depends on its recorded results."""

import shlex
from collections.abc import Mapping
from html import escape
from typing import Any

import pandas as pd
from IPython.display import HTML, Markdown, display

from discrel.errors import require_choice
from discrel.languages import get_language
from discrel.profiles import PROFILES
from discrel.report.claims import CLAIMS
from discrel.report.formats import with_interval
from discrel.report.recorder import Recorder
from discrel.report.verdicts import verdict_table

OWN_DATA = ("natural", "mapping", "raw", "artificial", "test", "test_mapping")
DATA_PARAMETERS = ("profile", "variant", "labels", "split", *OWN_DATA)


class ChapterPage(Recorder):
    """A notebook gets one from `discrel.runner.page.open_page`. `data` has the arguments of `choose_data`."""

    def __init__(self, notebook: str, language: str, parameters: Mapping[str, Any]) -> None:
        super().__init__(language and get_language(language).code, has_paper=not parameters.get("natural"))
        require_choice("profile", parameters["profile"], PROFILES)
        self.notebook, self.profile = notebook, PROFILES[parameters["profile"]]
        self.profile = self.profile._replace(repeats=parameters.get("repeats") or self.profile.repeats)
        self.parameters = {name: value for name, value in parameters.items() if value != ""}
        self.data = {"language": language} | {
            name: parameters[name] for name in DATA_PARAMETERS if name in parameters
        }

    def recorded(self, experiment: str, metric: str | list[str] | None = None, **where: Any) -> pd.DataFrame:
        """The rows of an experiment and of its protocols: "gain" finds "gain, repeated" too.

        `metric` and any other column may be held to one value, or to a list of them.
        """
        names = self.results["experiment"]
        rows = self.results[
            (names == experiment) | names.str.startswith((f"{experiment}, ", f"{experiment}: "))
        ]
        for column, wanted in (where | ({"metric": metric} if metric else {})).items():
            rows = rows[rows[column].isin(wanted if isinstance(wanted, list) else [wanted])]
        return rows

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
            if not (judged := claim.verdict(self.results)):
                self.say(f"**{claim.id}. {claim.claim}.** This run does not test all of it.")
                continue
            if self.profile.is_sample:
                outcome = "The sample gives no verdict."
            elif self.language != claim.language:
                outcome = (
                    f"The claim is about {get_language(claim.language).name}, so it gets no verdict here."
                )
            else:
                outcome = ""
            verdict = outcome or f"Verdict: **{judged}**."
            self.say(f"**{claim.id}. {claim.claim}.** {verdict}")
            display(verdict_table(claim, self.results, judged=not outcome))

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
