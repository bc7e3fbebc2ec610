"""The lexico-syntactic features of Braud and Denis (2014), §5.

English is parsed with ClearNLP's labels and the other languages with UD's, so the lists of labels here hold
both. A label also matches its subtypes: "nsubj" matches "nsubj:pass" and "nsubjpass".
"""

from collections.abc import Iterable, Sequence
from functools import partial

import pandas as pd

from discrel.features.annotation import OPEN_CLASSES, describe_all, overlap
from discrel.features.verbs import is_auxiliary, negations, tense
from discrel.languages import Language, Verbs, get_language
from discrel.text.parsing import Token, dependents, root
from discrel.text.spans import positions_of

# The parts of speech that can head each kind of phrase.
_PHRASE_HEADS = {
    "nominal": ("NOUN", "PROPN", "PRON"),
    "verbal": ("VERB", "AUX"),
    "prepositional": ("ADP",),
    "adjectival": ("ADJ",),
    "adverbial": ("ADV",),
}
# Dependency labels.
_INSIDE_A_PHRASE = ("aux", "compound", "flat", "fixed", "prt")
_COPULAS = ("cop",)
_SUBJECTS = ("nsubj",)
_OBJECTS = ("obj", "dobj")
_BY_OBJECTS = ("obl:agent", "agent")
_CLAUSES = ("advcl", "acl", "relcl")
_MODIFIERS = ("advmod", "amod", "nmod", "npadvmod", "nummod", "obl:mod", "appos", "prep", *_CLAUSES)


def braud_denis_features(examples: pd.DataFrame, language: Language | str) -> pd.DataFrame:
    """Describe each example's syntactic complexity, the heads of its spans, its position and its continuity.

    Parameters
    ----------
    examples : DataFrame
        Any table with the columns `left` and `right`. Without `inter_sentential`, that flag is 0.
    language : Language or str
        The examples' language, its code, or the path of its file.

    Returns
    -------
    DataFrame
        Numbers and texts, with the index of `examples`.

    Examples
    --------
    >>> pairs = pd.DataFrame({"left": ["The wall was painted by children."], "right": ["They never sleep."]})
    >>> features = braud_denis_features(pairs, "en")
    >>> features[["has_by_object_left", "negation_right"]].to_dict("records")
    [{'has_by_object_left': 1, 'negation_right': 'never'}]
    """
    language = get_language(language)
    features = describe_all(examples, language, partial(_describe, language.verbs))
    return features.assign(inter_sentential=positions_of(examples)["inter_sentential"].astype(int))


def _describe(verbs: Verbs, left: list[Token], right: list[Token]) -> dict[str, object]:
    of_left, of_right = _describe_span(left, verbs), _describe_span(right, verbs)
    features = {f"{name}_left": value for name, value in of_left.items()}
    features |= {f"{name}_right": value for name, value in of_right.items()}
    for name in ("head_tense", "head_number"):
        both_have_one = of_left[name] and of_right[name]
        features[f"{name}_pair"] = f"{of_left[name]}+{of_right[name]}" if both_have_one else ""

    left_words = [token for token in left if token.is_word]
    right_words = [token for token in right if token.is_word]
    features["lemma_overlap"] = overlap(
        [token.lemma for token in left_words], [token.lemma for token in right_words]
    )
    features["open_class_overlap"] = overlap(
        [token.lemma for token in left_words if token.pos in OPEN_CLASSES],
        [token.lemma for token in right_words if token.pos in OPEN_CLASSES],
    )
    return features


def _describe_span(span: Sequence[Token], verbs: Verbs) -> dict[str, object]:
    top = root(span)
    children = dependents(span, top)
    auxiliaries = [span[child] for child in children if is_auxiliary(span[child])]
    subject = _first_labelled(span, children, _SUBJECTS)
    direct_object = _first_labelled(span, children, _OBJECTS)
    by_object = _first_labelled(span, children, _BY_OBJECTS)
    modifier = _first_labelled(span, children, _MODIFIERS)
    # As in the French Treebank, a copula heads its clause.
    copula = _first_labelled(span, children, _COPULAS)
    head = span[top] if copula is None else span[copula]
    return {
        **_count_phrases(span),
        "negation": _bag(negations(span, top, verbs)),
        "auxiliaries": len(auxiliaries),
        "auxiliary_tense": _bag(tense(token) for token in auxiliaries),
        "auxiliary_person": _bag(token.feature("Person") for token in auxiliaries),
        "auxiliary_number": _bag(token.feature("Number") for token in auxiliaries),
        "has_object": int(direct_object is not None),
        "has_by_object": int(by_object is not None),
        "has_modifier": int(modifier is not None),
        **_describe_head(head),
        **_describe_dependents(span, "head", top),
        **_describe_dependents(span, "subject", subject),
        **_describe_dependents(span, "object", direct_object),
    }


def _first_labelled(span: Sequence[Token], positions: Iterable[int], labels: tuple[str, ...]) -> int | None:
    for position in positions:
        if span[position].dep.startswith(labels):
            return position
    return None


def _count_phrases(span: Sequence[Token]) -> dict[str, int]:
    """Count the phrases of each kind, by the words that head them."""
    heads = [token.pos for token in span if token.is_word and not token.dep.startswith(_INSIDE_A_PHRASE)]
    return {f"{kind}_phrases": sum(map(heads.count, tags)) for kind, tags in _PHRASE_HEADS.items()}


def _describe_head(head: Token) -> dict[str, str]:
    # The French model has no fine tags, so the verb's form stands in: VERBPart is the paper's VPP.
    has_fine_tag = head.tag != head.pos
    return {
        "head_tense": tense(head) if head.is_verb else "",
        "head_person": head.feature("Person") if head.is_verb else "",
        "head_gender": "" if head.is_verb else head.feature("Gender"),
        "head_number": head.feature("Number"),
        "head_precise_pos": head.tag if has_fine_tag else head.pos + head.feature("VerbForm"),
        "head_pos": "VERB" if head.is_verb else head.pos,
    }


def _describe_dependents(span: Sequence[Token], role: str, governor: int | None) -> dict[str, object]:
    """Describe the prepositional phrases and the modifiers of the word in a role, if the span has one."""
    children = [] if governor is None else dependents(span, governor)
    prepositional_objects = []
    for child in children:
        part_of_speech = _object_of_preposition(span, child)
        if part_of_speech:
            prepositional_objects.append(part_of_speech)
    modifiers = [span[child].pos for child in children if span[child].dep.startswith(_MODIFIERS)]
    return {
        f"{role}_has_preposition": 1 if prepositional_objects else 0,
        f"{role}_prepositional_pos": _bag(prepositional_objects),
        f"{role}_modifier_pos": _bag(modifiers),
    }


def _object_of_preposition(span: Sequence[Token], position: int) -> str | None:
    """Return the part of speech of the preposition's object, if a prepositional phrase has its top here."""
    children = [span[child] for child in dependents(span, position)]
    # In ClearNLP the preposition governs its object.
    if span[position].dep in ("prep", "agent"):
        objects = [token for token in children if token.dep in ("pobj", "pcomp")]
        return objects[0].pos if objects else "X"
    # In UD the object governs its preposition.
    has_preposition = any(token.pos == "ADP" and token.dep in ("case", "mark") for token in children)
    return span[position].pos if has_preposition else None


def _bag(values: Iterable[str]) -> str:
    """Return the distinct values, in order, as the words of one text."""
    return " ".join(sorted(set(values) - {""}))
