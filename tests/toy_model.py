"""A model that needs no parser or encoder. Each relation has one word that speaks for it."""

import pandas as pd

from discrel.classifier.featurisers import WordPairFeatures
from discrel.classifier.model import Model
from discrel.classifier.scorers import as_data
from discrel.classifier.signals import make_signals
from discrel.evaluation import result_rows
from discrel.languages import get_language
from discrel.models import WordPairNB

CUES = {
    "contrast": "cold",
    "result": "wet",
    "explanation": "gale",
    "continuation": "bread",
    "detail": "blue",
    "example": "oak",
    "sequence": "noon",
    "other": "tax",
}


def toy_model(language="en", cues=CUES):
    """After a left span with "it", a right span with a relation's word gets that relation."""
    language = get_language(language)
    features = WordPairFeatures()
    examples = pd.DataFrame({"left": "It", "right": list(cues.values()) * 20, "relation": list(cues) * 20})
    fitted = WordPairNB().fit(features.transform(examples, language), examples["relation"])
    return Model(
        language=language,
        system="toy",
        features=features,
        scorer=as_data(fitted),
        sees_position=True,
        temperature=1.0,
        training={},
        scores=result_rows([]),
        signals=make_signals(language, list(cues)),
    )
