"""Verb groups, negation and ellipsis, under both parsers' labels: UD for French, ClearNLP for English."""

from collections.abc import Sequence

from discrel.text.parsing import Token, dependents

_NEGATIONS = {"not", "n't", "never", "ne", "pas", "jamais", "guère", "non", "nullement"}
_NEGATIONS_AFTER_NE = {"plus", "rien", "point", "personne"}
_MODALITY = {
    **dict.fromkeys(["will", "shall", "'ll", "wo"], "future"),
    **dict.fromkeys(["can", "could", "ca", "pouvoir"], "ability"),
    **dict.fromkeys(["may", "might", "would", "'d"], "possibility"),
    **dict.fromkeys(["must", "should", "ought", "devoir", "falloir"], "obligation"),
}
_LIGHT_VERBS = {"do", "have", "be", "avoir", "être"}
_NOT_COMPLEMENTS = ("nsubj", "aux", "neg", "punct", "advmod", "cc", "mark", "conj", "advcl", "intj")


def negations(span: Sequence[Token], head: int) -> list[str]:
    """The lemmas of the negative words that depend on a head."""
    lemmas = [span[position].lemma for position in dependents(span, head)]
    return [
        lemma for lemma in lemmas if lemma in _NEGATIONS or (lemma in _NEGATIONS_AFTER_NE and "ne" in lemmas)
    ]


def is_auxiliary(token: Token) -> bool:
    return token.dep.startswith("aux") and token.is_verb


def tense(token: Token) -> str:
    """Form, mood and tense in one code, such as `FinIndPres` or `PartPast`."""
    return "".join(token.feature(name) for name in ("VerbForm", "Mood", "Tense"))


def verb_groups(span: Sequence[Token]) -> list[str]:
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
            next(filter(None, map(_modality, group)), "no-modal"),
            _aspect(auxiliaries, verb),
            "passive" if any("pass" in auxiliary.dep for auxiliary in auxiliaries) else "active",
            "negated" if negations(span, head) else "affirmative",
        ]
    return codes


def _finiteness(group: Sequence[Token]) -> str:
    first = group[0]
    if first.feature("VerbForm") == "Fin":
        return "past" if first.feature("Tense") in ("Past", "Imp") else "present"
    return "infinitive" if first.feature("VerbForm") == "Inf" else "participle"


def _modality(token: Token) -> str | None:
    if token.feature("Tense") == "Fut":
        return "future"
    if token.feature("Mood") == "Cnd":
        return "possibility"
    return _MODALITY.get(token.lemma) if token.tag == "MD" or token.lemma.endswith("oir") else None


def _aspect(auxiliaries: Sequence[Token], verb: Token) -> str:
    perfect = any(
        auxiliary.lemma in ("have", "'ve") or auxiliary.dep == "aux:tense" for auxiliary in auxiliaries
    )
    progressive = any(token.tag == "VBG" for token in [*auxiliaries, verb][1:])
    return "-".join(["perfect"] * perfect + ["progressive"] * progressive) or "simple"


def has_ellipsis(span: Sequence[Token]) -> bool:
    """An auxiliary or modal with nothing to complete it, as in "she did not" or "so can we"."""
    return any(
        token.is_verb
        and (token.lemma in _LIGHT_VERBS or token.tag == "MD")
        and not (is_auxiliary(token) or token.dep in ("cop", "relcl", "acl:relcl"))
        and all(span[below].dep.startswith(_NOT_COMPLEMENTS) for below in dependents(span, position))
        for position, token in enumerate(span)
    )
