"""Verb groups, negation and ellipsis, under both UD's labels and ClearNLP's."""

from collections.abc import Mapping, Sequence
from typing import Any

from discrel.text.parsing import Token, dependents

# The section `verbs` of a language's file.
Verbs = Mapping[str, Any]

_NOT_COMPLEMENTS = ("nsubj", "aux", "neg", "punct", "advmod", "cc", "mark", "conj", "advcl", "intj")


def negations(span: Sequence[Token], head: int, verbs: Verbs) -> list[str]:
    """The lemmas of the negative words that depend on a head."""
    lemmas = [span[position].lemma for position in dependents(span, head)]
    paired = [word for first, words in verbs["negations_after"].items() if first in lemmas for word in words]
    return [lemma for lemma in lemmas if lemma in verbs["negations"] or lemma in paired]


def is_auxiliary(token: Token) -> bool:
    return token.dep.startswith("aux") and token.is_verb


def tense(token: Token) -> str:
    """Form, mood and tense in one code, such as `FinIndPres` or `PartPast`."""
    return "".join(token.feature(name) for name in ("VerbForm", "Mood", "Tense"))


def verb_groups(span: Sequence[Token], verbs: Verbs) -> list[str]:
    """Five codes for each verb group, in text order: finiteness, modality, aspect, voice and negation."""
    codes = []
    for position, verb in enumerate(span):
        if not verb.is_verb or is_auxiliary(verb):
            continue
        # In UD a copula's auxiliaries and negation depend on its predicate.
        head = verb.head if verb.dep == "cop" else position
        auxiliaries = [span[below] for below in dependents(span, head) if is_auxiliary(span[below])]
        group = [*auxiliaries, verb]
        codes += [
            _finiteness(group),
            next(filter(None, (_modality(token, verbs) for token in group)), "no-modal"),
            _aspect(auxiliaries, verb, verbs),
            "passive" if any("pass" in auxiliary.dep for auxiliary in auxiliaries) else "active",
            "negated" if negations(span, head, verbs) else "affirmative",
        ]
    return codes


def _finiteness(group: Sequence[Token]) -> str:
    first = group[0]
    if first.feature("VerbForm") == "Fin":
        return "past" if first.feature("Tense") in ("Past", "Imp") else "present"
    return "infinitive" if first.feature("VerbForm") == "Inf" else "participle"


def _modality(token: Token, verbs: Verbs) -> str | None:
    if token.feature("Tense") == "Fut":
        return "future"
    if token.feature("Mood") == "Cnd":
        return "possibility"
    return verbs["modals"].get(token.lemma) if verbs["modal_tag"] in ("", token.tag) else None


def _aspect(auxiliaries: Sequence[Token], verb: Token, verbs: Verbs) -> str:
    perfect = any(
        auxiliary.lemma in verbs["perfect"] or auxiliary.dep == "aux:tense" for auxiliary in auxiliaries
    )
    progressive = any(token.tag == verbs.get("progressive_tag") for token in [*auxiliaries, verb][1:])
    return "-".join(["perfect"] * perfect + ["progressive"] * progressive) or "simple"


def has_ellipsis(span: Sequence[Token], verbs: Verbs) -> bool:
    """An auxiliary or modal with nothing to complete it, as in "she did not" or "so can we"."""
    return any(
        token.is_verb
        and (token.lemma in verbs["light"] or token.tag == verbs.get("modal_tag"))
        and not (is_auxiliary(token) or token.dep in ("cop", "relcl", "acl:relcl"))
        and all(span[below].dep.startswith(_NOT_COMPLEMENTS) for below in dependents(span, position))
        for position, token in enumerate(span)
    )
