"""A model's table of connectives: where each joins two spans, and which relations it may signal."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from discrel.corpora.pdtb import SENSES
from discrel.errors import DiscrelError, require_choice
from discrel.examples import relabel
from discrel.languages import Language
from discrel.mining.connectives import Connective, load_lexicon
from discrel.text.normalise import normalise

# "A. C B." and "A, C B." have the connective before the right span, "A. B C B." inside it, and "C A, B."
# before the left one. The names are the miner's.
PATTERNS = INITIAL, JOINING, MEDIAL, PREPOSED = "initial", "joining", "medial", "preposed"

_CONDITIONS = ("only_before", "not_before", "only_after", "not_after")
_SETTING_TYPES: dict[str, type | tuple[type, ...]] = {
    "forms": list,
    "relations": (list, dict),
    "patterns": list,
    "comma": bool,
    "yields": bool,
    **dict.fromkeys(_CONDITIONS, str),
}


@dataclass(frozen=True)
class Signal:
    """One use of a connective. Its fields are plain data, which a model's file stores.

    Attributes
    ----------
    form : str
        The connective, in lower case.
    pattern : str
        Where it stands: one of `PATTERNS`.
    relations : dict
        The relations that it may signal, each with a weight such as its count in a corpus.
    comma : bool
        It is a connective only where punctuation sets it off.
    yields : bool
        It gives way to another connective, as "and" does in "And then".
    only_before, not_before : str or None
        Regular expressions that the text after it must, or must not, start with.
    only_after, not_after : str or None
        Regular expressions that the text before it must, or must not, end with.
    """

    form: str
    pattern: str
    relations: Mapping[str, float]
    comma: bool = False
    yields: bool = False
    only_before: str | None = None
    not_before: str | None = None
    only_after: str | None = None
    not_after: str | None = None


def make_signals(
    language: Language, relations: Collection[str], examples: pd.DataFrame | None = None
) -> tuple[Signal, ...]:
    """Make the table of connectives for a model of these relations.

    The language's `signals` come first. The miner's connectives add the forms that those lack, and overrule
    a form that they give to another of the model's relations, so that a user's own relations work. A joiner
    that neither lists makes a pair explicit, and leaves its relation to the model. If the mined `examples`
    have relations that discrel does not know, their own connectives overrule all of that.
    """
    mined = {
        form: connective for connective in load_lexicon(language).connectives for form in connective.forms
    }
    signals = []
    for signal in _listed_signals(language):
        connective = mined.get(signal.form)
        if connective and connective.relation in relations and connective.relation not in signal.relations:
            signals.append(replace(signal, relations={connective.relation: 1}))
        else:
            signals.append(signal)

    listed = {signal.form for signal in signals}
    for form, connective in mined.items():
        if form not in listed:
            signals += _mined_signals(form, connective)
    signals += _joiner_signals(language, relations, known=listed.union(mined))
    if examples is not None and not set(examples["relation"]) <= {*language.relations, *SENSES}:
        signals = _counted_signals(signals, examples)
    return tuple(_labelled_as(signal, language.labels) for signal in signals)


def _counted_signals(signals: Sequence[Signal], examples: pd.DataFrame) -> list[Signal]:
    """Give each of the examples' connectives their counts of its relations. A known one keeps its uses."""
    forms = examples["connective"].map(normalise).str.lower()
    counted = {
        str(form): {str(relation): int(count) for relation, count in relations.value_counts().items()}
        for form, relations in examples["relation"].groupby(forms)
        if form
    }
    known = {signal.form for signal in signals}
    kept = [replace(signal, relations=counted.get(signal.form, signal.relations)) for signal in signals]
    new = [form for form in counted if form not in known]
    return kept + [Signal(form, pattern, counted[form]) for form in new for pattern in (INITIAL, JOINING)]


def _listed_signals(language: Language) -> list[Signal]:
    signals = []
    for entry in language.signals["connectives"]:
        try:
            signals += _entry_signals(entry, language.elisions)
        except DiscrelError as error:
            raise DiscrelError(f"In the signals of {language.name}, at {entry}: {error}") from error
    return signals


def _entry_signals(entry: object, elisions: Mapping[str, str]) -> list[Signal]:
    """Return a signal for each form and pattern of an entry in a language's file."""
    if not isinstance(entry, dict) or not entry.get("forms") or not entry.get("relations"):
        raise DiscrelError("an entry should read like {forms: [so, thus], relations: [result]}.")
    for name, value in entry.items():
        _check_setting(name, value)

    settings = dict(entry)
    forms = _with_elisions(settings.pop("forms"), elisions)
    weights = _weights(settings.pop("relations"))
    patterns = settings.pop("patterns", [INITIAL, JOINING])
    for pattern in patterns:
        require_choice("pattern", pattern, PATTERNS)
    return [Signal(form, pattern, weights, **settings) for form in forms for pattern in patterns]


def _check_setting(name: str, value: object) -> None:
    require_choice("setting", name, _SETTING_TYPES)
    if not isinstance(value, _SETTING_TYPES[name]):
        raise DiscrelError(f"{value!r} is not a value for {name}.")
    if isinstance(value, list | dict) and not all(isinstance(word, str) and word.strip() for word in value):
        raise DiscrelError(f"{name} must list words. Put those such as 'no' and 'on' in quotes.")
    if name in _CONDITIONS:
        try:
            re.compile(f"(?:{value})")
        except re.error as error:
            raise DiscrelError(f"{name} is not a regular expression: {error}.") from error


def _weights(relations: Sequence[str] | Mapping[str, object]) -> dict[str, float]:
    given = relations if isinstance(relations, Mapping) else dict.fromkeys(relations, 1)
    weights = {}
    for relation, weight in given.items():
        if not isinstance(weight, int | float) or not 0 < weight < float("inf"):
            raise DiscrelError(f"the weight of {relation} must be a number above 0.")
        weights[relation.strip().lower()] = weight
    return weights


def _with_elisions(written: Iterable[str], elisions: Mapping[str, str]) -> list[str]:
    """Return the forms in lower case, with "parce qu'" beside "parce que"."""
    forms = []
    for spelling in written:
        form = normalise(spelling).lower()
        forms.append(form)
        forms += [form.removesuffix(full) + cut for full, cut in elisions.items() if form.endswith(full)]
    return forms


def _mined_signals(form: str, connective: Connective) -> list[Signal]:
    return [
        Signal(
            form,
            pattern,
            {connective.relation: 1},
            comma=connective.comma,
            only_before=connective.only_before,
            not_before=connective.not_before,
        )
        for pattern in PATTERNS
        if pattern in connective.patterns and not _opens_subordinate_clause(connective, pattern)
    ]


def _opens_subordinate_clause(connective: Connective, pattern: str) -> bool:
    """Tell whether it would join the clauses of the right sentence, as in "A. Although B, C"."""
    return pattern == INITIAL and PREPOSED in connective.patterns


def _joiner_signals(language: Language, relations: Collection[str], known: Collection[str]) -> list[Signal]:
    any_relation = dict.fromkeys(relations, 1)
    signals = []
    for kind, patterns in {"subordinating": (JOINING, PREPOSED), "other": (INITIAL, JOINING)}.items():
        for form in _with_elisions(language.joiners[kind], {}):
            if form not in known:
                signals += [Signal(form, pattern, any_relation) for pattern in patterns]
    return signals


def _labelled_as(signal: Signal, labels: str) -> Signal:
    """Turn "Because A, B" into a result, in a language whose labels follow the order of the text."""
    if signal.pattern != PREPOSED:
        return signal
    weights = {}
    for relation, weight in signal.relations.items():
        in_text_order, _ = relabel(relation, "backward", labels)
        weights[in_text_order] = weight
    return replace(signal, relations=weights)
