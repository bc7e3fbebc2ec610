"""The lexico-syntactic features of Braud and Denis (2014), §5."""

from collections.abc import Iterable, Sequence
from functools import partial

import pandas as pd

from discrel.features.annotation import OPEN_CLASSES, describe_all, overlap
from discrel.features.verbs import Verbs, is_auxiliary, negations, tense
from discrel.languages import Language, get_language
from discrel.text.parsing import Token, dependents, root

_PHRASE_HEADS = {
    "nominal": ("NOUN", "PROPN", "PRON"),
    "verbal": ("VERB", "AUX"),
    "prepositional": ("ADP",),
    "adjectival": ("ADJ",),
    "adverbial": ("ADV",),
}
_INSIDE_A_PHRASE = ("aux", "compound", "flat", "fixed", "prt")
_CLAUSES = ("advcl", "acl", "relcl")
_MODIFIERS = ("advmod", "amod", "nmod", "npadvmod", "nummod", "obl:mod", "appos", "prep", *_CLAUSES)


def braud_denis_features(examples: pd.DataFrame, language: Language | str) -> pd.DataFrame:
    """Syntactic complexity, the head of each argument, position, and thematic continuity."""
    language = get_language(language)
    table = describe_all(examples, language, partial(_describe, language.verbs))
    return table.assign(inter_sentential=examples["inter_sentential"].astype(int))


def _describe(verbs: Verbs, left: list[Token], right: list[Token]) -> dict[str, object]:
    sides = {"left": _argument(left, verbs), "right": _argument(right, verbs)}
    features = {f"{name}_{side}": value for side, found in sides.items() for name, value in found.items()}
    for name in ("head_tense", "head_number"):
        pair = [str(found[name]) for found in sides.values()]
        features[f"{name}_pair"] = "+".join(pair) if all(pair) else ""
    spans = [[token for token in span if token.is_word] for span in (left, right)]
    features["lemma_overlap"] = overlap(*([token.lemma for token in span] for span in spans))
    features["open_class_overlap"] = overlap(
        *([t.lemma for t in span if t.pos in OPEN_CLASSES] for span in spans)
    )
    return features


def _argument(span: Sequence[Token], verbs: Verbs) -> dict[str, object]:
    top = root(span)
    below = dependents(span, top)

    def first(*labels: str) -> int | None:
        return next((position for position in below if span[position].dep.startswith(labels)), None)

    # As in the French Treebank, a copula heads its clause.
    copula = first("cop")
    head = span[top if copula is None else copula]
    auxiliaries = [span[position] for position in below if is_auxiliary(span[position])]
    phrase_heads = [
        token.pos for token in span if token.is_word and not token.dep.startswith(_INSIDE_A_PHRASE)
    ]
    features: dict[str, object] = {
        **{
            f"{kind}_phrases": sum(pos in tags for pos in phrase_heads)
            for kind, tags in _PHRASE_HEADS.items()
        },
        "negation": _bag(negations(span, top, verbs)),
        "auxiliaries": len(auxiliaries),
        "auxiliary_tense": _bag(map(tense, auxiliaries)),
        "auxiliary_person": _bag(token.feature("Person") for token in auxiliaries),
        "auxiliary_number": _bag(token.feature("Number") for token in auxiliaries),
        "has_object": int(first("obj", "dobj") is not None),
        "has_by_object": int(first("obl:agent", "agent") is not None),
        "has_modifier": int(first(*_MODIFIERS) is not None),
        "head_tense": tense(head) if head.is_verb else "",
        "head_person": head.feature("Person") if head.is_verb else "",
        "head_gender": "" if head.is_verb else head.feature("Gender"),
        "head_number": head.feature("Number"),
        # The French model has no fine tags, so the verb's form stands in: VERBPart is the paper's VPP.
        "head_precise_pos": head.tag if head.tag != head.pos else head.pos + head.feature("VerbForm"),
        "head_pos": "VERB" if head.is_verb else head.pos,
    }
    for role, position in {"head": top, "subject": first("nsubj"), "object": first("obj", "dobj")}.items():
        governed = [] if position is None else dependents(span, position)
        objects = [pos for child in governed if (pos := _object_of_preposition(span, child))]
        features[f"{role}_has_preposition"] = int(bool(objects))
        features[f"{role}_prepositional_pos"] = _bag(objects)
        features[f"{role}_modifier_pos"] = _bag(
            span[at].pos for at in governed if span[at].dep.startswith(_MODIFIERS)
        )
    return features


def _object_of_preposition(span: Sequence[Token], position: int) -> str | None:
    """If a prepositional phrase has its top here: the part of speech of what the preposition introduces."""
    below = [span[child] for child in dependents(span, position)]
    if span[position].dep in ("prep", "agent"):
        return next((token.pos for token in below if token.dep in ("pobj", "pcomp")), "X")
    is_introduced = any(token.pos == "ADP" and token.dep in ("case", "mark") for token in below)
    return span[position].pos if is_introduced else None


def _bag(values: Iterable[str]) -> str:
    return " ".join(sorted(set(values) - {""}))
