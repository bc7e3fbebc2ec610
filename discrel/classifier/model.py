"""A trained classifier of relations, with all that it needs to label new pairs."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from discrel import cache
from discrel.classifier.calibration import tempered
from discrel.classifier.encoder_features import EncoderFeatures
from discrel.classifier.featurisers import BraudDenisFeatures, Featuriser, SporlederFeatures, WordPairFeatures
from discrel.classifier.pair_vectors import PairVectors
from discrel.classifier.pairs import BATCH, EXPLICIT, IMPLICIT, SKIPPED, SortedPairs, sort_pairs
from discrel.classifier.scorers import from_data
from discrel.classifier.scoring import given_labels, left_out, score_tests
from discrel.classifier.sentence_pairs import sentence_pairs, string_passages
from discrel.classifier.signal_finder import SignalFinder
from discrel.classifier.signals import Signal, make_signals
from discrel.classifier.storage import Stored, read_model, write_model
from discrel.errors import DiscrelError
from discrel.languages import Language, language_from
from discrel.protocols import Floats, ProbabilisticPredictor

FEATURISERS: dict[str, type[Featuriser]] = {
    featuriser.kind: featuriser
    for featuriser in (PairVectors, EncoderFeatures, BraudDenisFeatures, SporlederFeatures, WordPairFeatures)
}
OTHER_RELATION = "the connective signals a relation that the model lacks"
# With this added, a connective still chooses among relations that the classifier rules out.
LEAST_PROBABILITY = 1e-15


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A classifier of the relations between spans of text.

    Attributes
    ----------
    language : Language
        Its language, as that was defined at training.
    system : str
        The name of the method that trained it.
    training : dict
        Where its annotated, mined and unlabelled examples came from, and their counts.
    scores : pandas.DataFrame
        Its result rows, from cross-validation or from the test sets that a column `experiment` names.
        Without enough annotated examples there are none.
    temperature : float or None
        What calibrates its probabilities, or None if nothing could.
    signals : sequence of Signal
        Its table of connectives. Without one, it labels an explicit pair as it does an implicit one.
    """

    language: Language
    system: str
    features: Featuriser
    scorer: Stored
    sees_position: bool
    temperature: float | None
    training: Stored
    scores: pd.DataFrame
    signals: Sequence[Signal] = ()

    @cached_property
    def _fitted(self) -> ProbabilisticPredictor:
        return from_data(self.scorer)

    @property
    def relations(self) -> list[str]:
        """The labels that it chooses from."""
        return self._fitted.classes_.tolist()

    @property
    def columns(self) -> list[str]:
        """The columns that it adds to a table of pairs."""
        return ["kind", "connective", "predicted", *(f"p_{name}" for name in self.relations), "reason"]

    @cached_property
    def finder(self) -> SignalFinder:
        """What tells explicit pairs from implicit ones, by its own table or else by its language."""
        return SignalFinder(self.signals or make_signals(self.language, self.relations), self.language)

    def __repr__(self) -> str:
        relations = ", ".join(self.relations)
        return f"<Model of {relations} in {self.language.name}: {self.system} on {self.features.describe()}>"

    def predict(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Label pairs of spans. No pair's label depends on the others.

        Parameters
        ----------
        pairs : pandas.DataFrame
            A table with the columns `left` and `right`, and perhaps `inter_sentential`.

        Returns
        -------
        pandas.DataFrame
            The same table, with `kind`, `connective`, `predicted`, a column `p_<relation>` for each relation,
            and `reason`. The kind is `explicit` if a connective joins the spans, and that connective then
            decides the relation or narrows the choice. It is `skipped` if the pair cannot be labelled, for
            the `reason` that is given, and otherwise `implicit`. A column that already had one of these
            names is kept, with `earlier_` before it.

        Examples
        --------
        >>> from discrel import train
        >>> model = train("en", system="WordPairNB", profile="sample")
        >>> pairs = pd.DataFrame({"left": "It rained.", "right": ["However, we left.", "We stayed.", "..."]})
        >>> model.predict(pairs)[["connective", "reason", "kind"]]
          connective              reason      kind
        0    however                      explicit
        1                                 implicit
        2             a span has no word   skipped
        """
        sorted_pairs = sort_pairs(pairs, self.language, self.finder)
        probabilities = np.full((len(pairs), len(self.relations)), np.nan)
        probabilities[sorted_pairs.positions] = self._narrowed_probabilities(sorted_pairs)
        is_labelled = ~np.isnan(probabilities).any(axis=1)

        connectives = np.full(len(pairs), "", dtype=object)
        connectives[sorted_pairs.positions] = [
            found.signal.form if found else "" for found in sorted_pairs.connectives
        ]
        reasons = np.where(~is_labelled & (sorted_pairs.reasons == ""), OTHER_RELATION, sorted_pairs.reasons)
        likeliest = np.array(self.relations, dtype=object)[probabilities.argmax(axis=1)]

        labelled = pairs
        for name in self.columns:
            labelled = marked_as_earlier(labelled, name)
        kinds = np.select([~is_labelled, connectives != ""], [SKIPPED, EXPLICIT], IMPLICIT)
        return labelled.assign(
            kind=pd.array(kinds, "str"),
            connective=pd.array(connectives, "str"),
            predicted=pd.array(np.where(is_labelled, likeliest, np.nan), "str"),
            **{f"p_{name}": probabilities[:, column] for column, name in enumerate(self.relations)},
            reason=pd.array(reasons, "str"),
        )

    def predict_text(self, text: str | Iterable[str], *, paragraph_per_line: bool = False) -> pd.DataFrame:
        """Label every two adjacent sentences of each paragraph.

        Parameters
        ----------
        text : str or iterable of str
            Plain text, or several documents.
        paragraph_per_line : bool
            Take each line for a paragraph, whatever the text's layout seems to be.

        Returns
        -------
        pandas.DataFrame
            A row for each pair. `doc` is its text's position from 0, and `paragraph` counts from 1. `left`
            and `right` are the sentences as written, from `left_start` to `left_end` and from `right_start`
            to `right_end` in the string. The columns of `predict` come last.

        Examples
        --------
        >>> from discrel import train
        >>> model = train("en", system="WordPairNB", profile="sample")
        >>> labelled = model.predict_text("The road was shut. We took the train. But it was late.")
        >>> labelled[["right", "right_start", "right_end", "kind"]]
                        right  right_start  right_end      kind
        0  We took the train.           19         37  implicit
        1    But it was late.           38         54  explicit
        """
        passages = string_passages(text, by_line=paragraph_per_line)
        pairs = next(sentence_pairs(passages, self.language, size=None))
        return self.predict(pairs.drop(columns="source").astype({"doc": int}))

    def evaluate(self, pairs: pd.DataFrame, *, mapping: str | PathLike[str] | None = None) -> pd.DataFrame:
        """Score the model on annotated pairs that it has not learnt from.

        Skipped pairs, and those with a label that the model lacks, are left out with a warning.

        Parameters
        ----------
        pairs : pandas.DataFrame
            A table with the columns `left`, `right` and `relation`, and perhaps `doc`.
        mapping : str or path, optional
            A mapping from the table's labels to the model's relations.

        Returns
        -------
        pandas.DataFrame
            Result rows, in percent: accuracy, macro recall and F1, beside chance and the majority class. The
            F1 of the relation `all` is the macro-F1. The 95% intervals are over documents if there are
            several, and otherwise over pairs.

        Examples
        --------
        >>> from discrel import train
        >>> model = train("en", system="WordPairNB", profile="sample")
        >>> pairs = pd.DataFrame({"left": "It rained.", "right": ["We stayed in.", "The sky was blue."]})
        >>> rows = model.evaluate(pairs.assign(relation=["result", "contrast"]))
        >>> rows.query("metric == 'majority'")[["value", "n"]]
           value    n
        2   50.0  2.0
        """
        if "relation" not in pairs:
            raise DiscrelError("The pairs have no column relation, which a score needs.")
        tests = given_labels(self.predict(pairs), self.language.labels, mapping)
        rows = score_tests(tests, self.relations, self.system)
        remark = left_out(tests, self.relations)
        if rows is None:
            raise DiscrelError(f"No pair can be scored. {remark or 'None has a relation.'}")
        if remark:
            logging.getLogger("discrel").warning(remark)
        return rows

    def _narrowed_probabilities(self, sorted_pairs: SortedPairs) -> Floats:
        """Weigh each example's probabilities by its connective. They are NaN if that allows no relation."""
        if not self.signals:
            return self._probabilities(sorted_pairs.examples)

        weights = np.ones((len(sorted_pairs.examples), len(self.relations)))
        for row, found in enumerate(sorted_pairs.connectives):
            if found:
                weights[row] = [found.signal.relations.get(name, 0) for name in self.relations]
        choices = np.count_nonzero(weights, axis=1)
        weights[choices == 0] = np.nan

        # The classifier is slow, and not needed where the connective leaves no choice.
        is_open = choices > 1
        weights[is_open] *= (
            self._probabilities(sorted_pairs.without_connectives()[is_open]) + LEAST_PROBABILITY
        )
        return weights / weights.sum(axis=1, keepdims=True)

    def _probabilities(self, examples: pd.DataFrame) -> Floats:
        if not self.sees_position:
            examples = examples.assign(inter_sentential=True)
        probabilities = np.empty((len(examples), len(self.relations)))
        with cache.bypassed():
            for start in range(0, len(examples), BATCH):
                batch = slice(start, start + BATCH)
                X = self.features.transform(examples[batch], self.language)
                probabilities[batch] = self._fitted.predict_proba(X)
        return tempered(probabilities, self.temperature or 1)

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write the model to one file.

        Parameters
        ----------
        path : path
            The file to write.
        force : bool
            Replace an existing file even if it is not as discrel wrote it.
        """
        # JSON has no NaN.
        scores = self.scores.astype(object).where(self.scores.notna(), None)
        content = {
            "system": self.system,
            "relations": self.relations,
            "training": self.training,
            "scores": scores.to_dict("list"),
            "sees_position": self.sees_position,
            "temperature": self.temperature,
            "language": self.language.definition(),
            "signals": [asdict(signal) for signal in self.signals],
            "features": {"kind": self.features.kind, **vars(self.features)},
            "scorer": self.scorer,
        }
        write_model(content, Path(path), force=force)


def open_model(path: str | PathLike[str]) -> Model:
    """Open a model's file."""
    content = read_model(Path(path))
    try:
        return _model_from(content)
    except (DiscrelError, KeyError, TypeError, ValueError) as error:
        raise DiscrelError(f"{path} is damaged: {error!r}") from error


def _model_from(content: Stored) -> Model:
    fields = dict(content["features"])
    featuriser = FEATURISERS[fields.pop("kind")]
    numbers = dict.fromkeys(["value", "low", "high", "n"], float)
    model = Model(
        language=language_from(content["language"]),
        system=content["system"],
        features=featuriser(**fields),
        scorer=content["scorer"],
        sees_position=content["sees_position"],
        temperature=content["temperature"],
        training=content["training"],
        scores=pd.DataFrame(content["scores"]).astype(numbers),
        signals=[Signal(**signal) for signal in content.get("signals", [])],
    )
    if model.relations != content["relations"]:
        raise ValueError("its relations are not those of its classifier")
    return model


def marked_as_earlier(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """Free a column's name, by putting `earlier_` before that of any column that has it."""
    if name not in table:
        return table
    new_name = f"earlier_{name}"
    return marked_as_earlier(table, new_name).rename(columns={name: new_name})
