"""A chapter's page: it states its parameters, and words what depends on its recorded results."""

import shlex
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import pandas as pd
from IPython.display import HTML, Markdown, display

from discrel.errors import require_choice
from discrel.evaluation.scores import ALL
from discrel.languages import get_language
from discrel.profiles import PROFILES
from discrel.report.claims import CLAIMS, DECIDING, Claim, Standing
from discrel.report.formats import with_interval
from discrel.report.recorder import Recorder
from discrel.report.results import with_paper
from discrel.report.verdicts import firmness_in_words, verdict_table

# The parameters that name a user's files, and all those that `choose_data` takes beside the language.
OWN_DATA = ("natural", "mapping", "raw", "artificial", "test", "test_mapping")
DATA_PARAMETERS = ("profile", "variant", "labels", "split", *OWN_DATA)

_OPTIONS_PER_LINE = 3


class ChapterPage(Recorder):
    """The page of one run of a chapter. A notebook gets it from `discrel.runner.page.open_page`.

    Attributes
    ----------
    profile : Profile
        The run's profile, with the number of repeats that the parameters ask for.
    parameters : dict
        The notebook's parameters, without those that are left empty. `open_page` resolves their defaults.
    data : dict
        The arguments for `choose_data`.
    """

    def __init__(self, notebook: str, language: str | None, parameters: Mapping[str, Any]) -> None:
        code = get_language(language).code if language else None
        # The papers' figures are about their own test examples, and say nothing of a user's.
        self._has_paper = not parameters.get("natural")
        super().__init__(code)
        self.notebook = notebook

        require_choice("profile", parameters["profile"], PROFILES)
        self.profile = PROFILES[parameters["profile"]]
        if parameters.get("repeats"):
            self.profile = self.profile._replace(repeats=parameters["repeats"])

        self.parameters = {name: value for name, value in parameters.items() if value not in ("", None)}
        self.data = {"language": language}
        self.data |= {name: parameters[name] for name in DATA_PARAMETERS if name in parameters}

    def record_choice(self, claim_id: str, choice: str, parts: Sequence[pd.DataFrame]) -> None:
        """Keep the row that would decide each part of a claim, had we made another choice."""
        claim = CLAIMS[claim_id]
        rows = [
            row.assign(system=part.name, metric=DECIDING)
            for part, row in zip(claim.parts, parts, strict=True)
        ]
        self.record(claim.under(choice), *rows, language=claim.language)

    def recorded(
        self, experiment: str, metric: str | list[str] | None = None, **where: object
    ) -> pd.DataFrame:
        """Return the rows of an experiment and of its protocols: "gain" finds "gain, repeated" too.

        `metric` and any other column may be held to one value, or to a list of them.
        """
        names = self.results["experiment"]
        is_a_protocol = names.str.startswith((f"{experiment}, ", f"{experiment}: "))
        rows = self.results[(names == experiment) | is_a_protocol]
        if metric:
            where["metric"] = metric
        for column, wanted in where.items():
            rows = rows[rows[column].isin(wanted if isinstance(wanted, list) else [wanted])]
        return rows

    def row(self, experiment: str, system: str, metric: str = "accuracy", relation: str = ALL) -> pd.Series:
        """Return one recorded row. Raise a KeyError if there is none."""
        results = self.results.set_index(["experiment", "system", "metric", "relation"]).sort_index()
        return results.loc[[(experiment, system, metric, relation)]].iloc[0]

    def figure(self, experiment: str, system: str, metric: str = "accuracy", relation: str = ALL) -> str:
        """Write a recorded value with its interval, for a sentence."""
        return with_interval(self.row(experiment, system, metric, relation))

    def say(self, sentence: str) -> None:
        """Show prose that depends on a result, in Markdown. Pass a user's text through `formats.literal`."""
        display(Markdown(sentence))

    def verdict(self, *claim_ids: str) -> None:
        """Show each claim's evidence and, on real corpora in the claim's language, its verdict.

        If the chapter recorded other choices for the claim, the verdict comes with what they make of it.
        """
        for claim_id in claim_ids:
            claim = CLAIMS[claim_id]
            heading = f"**{claim.id}. {claim.claim}.**"
            if claim.verdict(self.results) is None:
                self.say(f"{heading} This run does not test all of it.")
                continue
            standing = None if self.profile.is_sample else claim.standing(self.results)
            self.say(f"{heading} {self._judgement(claim, standing)}")
            display(verdict_table(claim, self.results, judged=standing is not None))

    def rerun(self) -> None:
        """Show the command that makes this page again."""
        options = [
            f"-p {name} {shlex.quote(str(value))}"
            for name, value in self.parameters.items()
            if name != "profile"
        ]
        lines = [f"discrel run {self.notebook} --profile {self.profile.name}"]
        for start in range(0, len(options), _OPTIONS_PER_LINE):
            lines.append(" ".join(options[start : start + _OPTIONS_PER_LINE]))
        command = " \\\n    ".join(lines)
        display(HTML(f'<div class="highlight"><pre>{escape(command)}</pre></div>'))

    def _with_paper(self, results: pd.DataFrame) -> pd.DataFrame:
        return with_paper(results) if self._has_paper else super()._with_paper(results)

    def _judgement(self, claim: Claim, standing: Standing | None) -> str:
        if self.profile.is_sample:
            return "The sample gives no verdict."
        if standing is None:
            return f"The claim is about {get_language(claim.language).name}, so it gets no verdict here."
        stated = f"Verdict: **{standing.verdict}**."
        # Another chapter may have tried other choices. The book looks there when it stages the page.
        return f"{stated} {firmness_in_words(standing)}" if standing.others else stated
