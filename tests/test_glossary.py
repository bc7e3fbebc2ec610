"""A reader finds each term of the glossary at its own place in the alphabet."""

import re

from discrel.runner.book import PUBLISHED
from discrel.runner.glossary import GLOSSARY, Glossary

PAGE = (PUBLISHED / f"{GLOSSARY}.md").read_text(encoding="utf-8")


def terms_as_shown(page):
    """Sphinx sorts the entries by their first term, and leaves an entry's other terms with that one."""
    body = page.partition(":sorted:")[2].partition("```")[0].strip()
    entries = [re.findall(r"^\S.*", entry.lower(), re.MULTILINE) for entry in body.split("\n\n")]
    return [term for entry in sorted(entries) for term in entry]


def test_every_term_stands_once_and_in_alphabetical_order():
    shown = terms_as_shown(PAGE)
    assert len(shown) > 50
    assert shown == sorted(set(shown))


def test_a_term_in_another_letters_entry_is_out_of_order():
    page = ":sorted:\n\nProbe\n  A classifier.\n\nControl\nShuffled labels\n  Chance.\n```"
    assert terms_as_shown(page) == ["control", "shuffled labels", "probe"]


def test_the_entries_refer_only_to_terms_that_exist():
    targets = re.findall(r"\{term\}`(?:[^`<]*<)?([^`>]*)>?`", PAGE)
    assert targets
    assert set(targets) <= set(Glossary(PAGE).entry_of)
