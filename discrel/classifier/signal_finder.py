"""Find the connective that joins two spans, by simple rules and with no parser."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from discrel.classifier.signals import INITIAL, JOINING, MEDIAL, PREPOSED, Signal
from discrel.languages import Language
from discrel.mining.connectives import forms_pattern, load_lexicon
from discrel.text.normalise import normalise_span

_PAUSES = ",;:–()"
# A connective any further into the right span belongs to a later clause. In characters.
DEEPEST_MEDIAL = 200


class Found(NamedTuple):
    """A connective that joins two spans, and where it stands in its own span."""

    signal: Signal
    start: int
    end: int

    def removed_from(self, left: str, right: str) -> tuple[str, str]:
        """Return the spans without the connective, and without all that precedes an opening one."""
        if self.signal.pattern == PREPOSED:
            return _rest(left[self.end :]), right
        if self.signal.pattern == MEDIAL:
            before, after = right[: self.start].rstrip(" ,"), right[self.end :].lstrip(" ,")
            return left, _rest(f"{before} {after}")
        return left, _rest(right[self.end :])


class SignalFinder:
    """A table of connectives, ready for matching."""

    def __init__(self, signals: Iterable[Signal], language: Language) -> None:
        self._uses: defaultdict[str, list[Signal]] = defaultdict(list)
        for signal in signals:
            self._uses[signal.form].append(signal)
        self._forms = forms_pattern(self._uses, re.IGNORECASE)
        self._fillers = forms_pattern(language.signals["fillers"], re.IGNORECASE)
        clause_opener = load_lexicon(language).grammar.clause_openers.pattern
        self._later_clause = re.compile(f"[;:]|[,–] (?:{clause_opener})")

    def find(self, left: str, right: str, inter_sentential: bool) -> Found | None:
        """Return the connective that joins two normalised spans, or None if their relation is implicit."""
        found = list(self._opening(right, INITIAL if inter_sentential else JOINING, previous=left))
        if not found and not inter_sentential:
            found += self._opening(left, PREPOSED)
        found += self._medial(right)
        firm = [connective for connective in found if not connective.signal.yields]
        return next(iter(firm or found), None)

    def _opening(self, span: str, pattern: str, previous: str = "") -> Iterator[Found]:
        """Yield the connectives that open a span, past any fillers, as in "Well, and then"."""
        position = 0
        while True:
            found = self._at(span, position, pattern, previous)
            filler = self._fillers.match(span, position)
            if found:
                yield found
                rest = span[found.end :]
            elif filler:
                rest = span[filler.end() :]
            else:
                return
            position = len(span) - len(rest.lstrip(f" .{_PAUSES}"))

    def _medial(self, span: str) -> Iterator[Found]:
        """Yield the connectives inside the span's first clause. One with a capital is part of a name."""
        later_clause = self._later_clause.search(span)
        end = min(later_clause.start() if later_clause else len(span), DEEPEST_MEDIAL)
        for words in self._forms.finditer(span, 1):
            if words.start() > end:
                return
            found = self._at(span, words.start(), MEDIAL) if words[0].islower() else None
            if found:
                yield found

    def _at(self, span: str, start: int, pattern: str, previous: str = "") -> Found | None:
        """Return the longest connective that starts here, and whose conditions hold."""
        longest = self._forms.match(span, start)
        if not longest:
            return None
        before = f"{previous} {span[:start]}".strip()
        form = longest[0]
        while form:
            end = start + len(form)
            for signal in self._uses.get(form.lower(), []):
                if signal.pattern == pattern and _fits(signal, before, span[end:].strip()):
                    return Found(signal, start, end)
            # "So that was that" opens with "so", and not with "so that".
            form = form.rpartition(" ")[0]
        return None


def _fits(signal: Signal, before: str, after: str) -> bool:
    if signal.comma and not _is_set_off(signal, before, after):
        return False
    if signal.only_before and not _starts_with(after, signal.only_before):
        return False
    if signal.not_before and _starts_with(after, signal.not_before):
        return False
    if signal.only_after and not _ends_with(before, signal.only_after):
        return False
    return not (signal.not_after and _ends_with(before, signal.not_after))


def _is_set_off(signal: Signal, before: str, after: str) -> bool:
    pauses = tuple(_PAUSES)
    if signal.pattern == MEDIAL and not before.endswith(pauses):
        return False
    return not after or after.startswith(pauses)


def _starts_with(text: str, condition: str) -> bool:
    return re.match(f"(?:{condition})", text, re.IGNORECASE) is not None


def _ends_with(text: str, condition: str) -> bool:
    return re.search(f"(?:{condition})$", text, re.IGNORECASE) is not None


def _rest(text: str) -> str:
    """Normalise what is left of a span. No featuriser takes an empty one."""
    return normalise_span(text) or "-"
