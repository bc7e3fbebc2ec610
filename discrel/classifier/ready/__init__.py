"""The models that ship with the package, which label running text with the eight relations."""

import logging
from collections.abc import Collection
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from discrel.classifier.model import Model, open_model
from discrel.classifier.signals import make_signals
from discrel.errors import DiscrelError
from discrel.languages import LANGUAGES, Language, get_language

FOLDER = Path(__file__).parent
# The head that serves any other language, once it is given that language's centre.
MULTILINGUAL = FOLDER / "multilingual.model"
SYSTEM = "the ready head"
RELATIONS = ("continuation", "contrast", "detail", "example", "explanation", "other", "result", "sequence")


def load_model(name: str | PathLike[str]) -> Model:
    """Open a trained model, or a language's ready model.

    Parameters
    ----------
    name : str or path
        A file that `Model.save` or `discrel train` wrote, a language's code, or a language's file. An
        existing model file wins over a code of the same name.

    Returns
    -------
    Model
        Its encoder is loaded, and downloaded if need be, when it first labels a pair.

    Examples
    --------
    >>> load_model("en").relations
    ['continuation', 'contrast', 'detail', 'example', 'explanation', 'other', 'result', 'sequence']
    """
    path = Path(name)
    is_language_file = path.suffix.lower() in (".yml", ".yaml")
    if path.is_file() and not is_language_file:
        return open_model(path)
    if not is_language_file and str(name) not in LANGUAGES:
        raise DiscrelError(
            f"{name} is neither a model's file nor a language. Choose from: {', '.join(LANGUAGES)}. "
            "Or give a language's file, or a model that `discrel train` made."
        )
    language = get_language(name)
    if not has_ready_model(language):
        logging.getLogger("discrel").warning(
            f"No ready model is fitted to {language.name}, so the relations' shares may be far off. "
            f"`discrel train --language {name} --unlabelled TEXT` makes one from your text."
        )
    return ready_model(language)


def has_ready_model(language: Language) -> bool:
    """Tell whether a shipped model holds this language's centre."""
    return language.code in LANGUAGES and _model_file(language).is_file()


def ready_model(language: Language) -> Model:
    """Return a language's shipped model, or else the multilingual one with that language's connectives."""
    if has_ready_model(language):
        model = open_model(_model_file(language))
    else:
        model = replace(open_model(MULTILINGUAL), temperature=None)
    return replace(model, language=language, signals=make_signals(language, model.relations))


def restricted(model: Model, relations: Collection[str]) -> Model:
    """Return a ready model that chooses among some of its relations. Its scores no longer hold."""
    is_kept = np.isin(model.relations, list(relations))
    if is_kept.all():
        return model
    kept = [relation for relation in model.relations if relation in relations]
    scorer = {
        "kind": "linear",
        "classes": kept,
        "weights": model.scorer["weights"][:, is_kept],
        "offsets": model.scorer["offsets"][is_kept],
    }
    signals = make_signals(model.language, kept)
    return replace(model, scorer=scorer, signals=signals, scores=model.scores.head(0))


def _model_file(language: Language) -> Path:
    return FOLDER / f"{language.code}.model"
