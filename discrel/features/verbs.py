"""Verb groups, negation and ellipsis, under both UD's labels and ClearNLP's."""

from collections.abc import Sequence

from discrel.languages import Verbs
from discrel.text.parsing import Token, dependents

_NOT_COMPLEMENTS = ("nsubj", "aux", "neg", "punct", "advmod", "cc", "mark", "conj", "advcl", "intj")
# A verb in these roles has its complement elsewhere in the tree.
_COMPLETED_ELSEWHERE = ("cop", "relcl", "acl:relcl")


def negations(span: Sequence[Token], head: int, verbs: Verbs) -> list[str]:
    """Return the lemmas of the negative words that depend on a head."""
    lemmas = [span[child].lemma for child in dependents(span, head)]
    negative_words = list(verbs["negations"])
    # Some words negate only together with another, as "plus" does with "ne".
    for first_part, second_parts in verbs["negations_after"].items():
        if first_part in lemmas:
            negative_words += second_parts
    return [lemma for lemma in lemmas if lemma in negative_words]


def is_auxiliary(token: Token) -> bool:
    """Tell whether a token is a verb that serves another as its auxiliary."""
    return token.dep.startswith("aux") and token.is_verb


def tense(token: Token) -> str:
    """Return a verb's form, mood and tense as one code, such as `FinIndPres` or `PartPast`."""
    return token.feature("VerbForm") + token.feature("Mood") + token.feature("Tense")


def verb_groups(span: Sequence[Token], verbs: Verbs) -> list[str]:
    """Return five codes for each verb group, in text order: finiteness, modality, aspect, voice, negation."""
    codes = []
    for position, verb in enumerate(span):
        if not verb.is_verb or is_auxiliary(verb):
            continue
        # In UD a copula's auxiliaries and negation depend on its predicate.
        head = verb.head if verb.dep == "cop" else position
        auxiliaries = [span[child] for child in dependents(span, head) if is_auxiliary(span[child])]
        group = [*auxiliaries, verb]
        is_passive = any("pass" in auxiliary.dep for auxiliary in auxiliaries)
        codes += [
            _finiteness(group[0]),
            _modality(group, verbs),
            _aspect(group, verbs),
            "passive" if is_passive else "active",
            "negated" if negations(span, head, verbs) else "affirmative",
        ]
    return codes


def _finiteness(first_verb: Token) -> str:
    form = first_verb.feature("VerbForm")
    if form == "Fin":
        return "past" if first_verb.feature("Tense") in ("Past", "Imp") else "present"
    return "infinitive" if form == "Inf" else "participle"


def _modality(group: Sequence[Token], verbs: Verbs) -> str:
    """Return the modality of the first verb that has one, by its inflection or by its lemma."""
    for token in group:
        if token.feature("Tense") == "Fut":
            return "future"
        if token.feature("Mood") == "Cnd":
            return "possibility"
        # Where the tags mark modals, a verb without that tag only looks like one.
        may_be_modal = not verbs["modal_tag"] or token.tag == verbs["modal_tag"]
        if may_be_modal and verbs["modals"].get(token.lemma):
            return verbs["modals"][token.lemma]
    return "no-modal"


def _aspect(group: Sequence[Token], verbs: Verbs) -> str:
    auxiliaries = group[:-1]
    aspects = []
    if any(auxiliary.lemma in verbs["perfect"] or auxiliary.dep == "aux:tense" for auxiliary in auxiliaries):
        aspects.append("perfect")
    # A participle is progressive only after an auxiliary.
    if any(token.tag == verbs["progressive_tag"] for token in group[1:]):
        aspects.append("progressive")
    return "-".join(aspects) or "simple"


def has_ellipsis(span: Sequence[Token], verbs: Verbs) -> bool:
    """Tell whether an auxiliary or modal has nothing to complete it, as in "she did not" or "so can we"."""
    for position, token in enumerate(span):
        is_light_or_modal = token.lemma in verbs["light"] or token.tag == verbs["modal_tag"]
        if not (token.is_verb and is_light_or_modal):
            continue
        if is_auxiliary(token) or token.dep in _COMPLETED_ELSEWHERE:
            continue
        if all(span[child].dep.startswith(_NOT_COMPLEMENTS) for child in dependents(span, position)):
            return True
    return False
