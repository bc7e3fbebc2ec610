import random

import pytest

from discrel.languages import get_language
from discrel.mining.connectives import load_lexicon
from discrel.text.normalise import letters, normalise, normalise_span, words


@pytest.mark.parametrize(
    ("spellings", "span"),
    [
        (
            [
                "l’ancien maire, qu’on aime…",
                "L' ancien maire , qu' on aime .",
                "« l'ancien  maire, qu'on aime\u00a0» !",
            ],
            "L'ancien maire, qu'on aime",
        ),
        (
            [", the cells divide [ 3 , 4 ] .", "“The cells divide.”[12]", "( the cells divide"],
            "The cells divide",
        ),
        (["c\u0153ur bris\u00e9", "Coeur brise\u0301 ;"], "Coeur brisé"),
        (["we left—at last", "We left -- at last", "we left - at last"], "We left – at last"),
    ],
)
def test_typography_does_not_betray_a_source(spellings, span):
    assert {normalise_span(spelling) for spelling in spellings} == {span}


def test_a_span_is_normalised_once_and_for_all_and_keeps_its_letters():
    rng = random.Random(0)
    pieces = [
        "le",
        "l'",
        "qu’",
        "Été",
        "3.5",
        ",",
        ".",
        "«",
        "»",
        '"',
        "(",
        ")",
        "[ 4 ]",
        "–",
        "!",
        "ex-chef",
    ]
    for _ in range(2000):
        text = " ".join(rng.choices(pieces, k=rng.randint(1, 8)))
        span = normalise_span(text)
        assert normalise_span(span) == span, text
        assert letters(span) == letters(text)


def test_words_have_no_case_or_punctuation():
    assert words("L'ex-chef, puisqu'il don't aujourd'hui") == [
        "l'",
        "ex-chef",
        "puisqu'",
        "il",
        "don't",
        "aujourd'hui",
    ]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (
            "en",
            ["Dr. Ames met J. R. Moss in the U.S. Senate.", "Was it 3.5 hours?", '"Yes."', "Then they left."],
        ),
        ("en", ['He said, "The tide is out.', "We can walk.", 'Come along."', "They went."]),
        (
            "en",
            [
                'They call it a "reamer".',
                "It is rare (in the west).",
                "Those are the farmers'.",
                "We saw one.",
            ],
        ),
        ("en", ["It hurt me.", "Smith left in May.", "Jones said no.", "Moss didn't.", "Ames won No. 5."]),
        ("en", ["It began in the '80s.", "Ames was young.", "He had the members' votes."]),
        ("en", ["We left [it was late.", "Ames was tired].", "Moss stayed."]),
        ("fr", ['On dit un "pochon".', "Il est rare (hors de Lyon).", "Nous partons."]),
        ("fr", ["M. Roux cite l'art. 4 du texte.", "Élise répond!", "12 députés sortent."]),
    ],
)
def test_sentences_are_split(language, sentences):
    assert load_lexicon(get_language(language)).split(normalise(" ".join(sentences))) == sentences


@pytest.mark.parametrize("marks", ["''", "‘’", "“”"])
def test_a_long_quotation_is_split_alike_in_any_marks(marks):
    text = "She wrote: {}The road isn't open. We stay because it's late. Ames agrees.{} He called it 'odd'."
    assert load_lexicon(get_language("en")).split(normalise(text.format(*marks))) == [
        "She wrote: \"The road isn't open.",
        "We stay because it's late.",
        'Ames agrees."',
        "He called it 'odd'.",
    ]
