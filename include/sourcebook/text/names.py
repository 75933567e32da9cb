"""Finds what a text singles out: proper names, and designations such as "PEP 566", "K2" and "2号线"."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from sourcebook.text.cues import WORDING
from sourcebook.text.date_grammar import months
from sourcebook.text.quantities import HAN_NUMBER, find_quantities, read_number
from sourcebook.text.tokens import HAN, fold

_CAPITALISED = re.compile(r"(?<![\w'’])[A-Z][A-Za-z]*(?![\w])(?:[ -][A-Z][A-Za-z]*(?!\w))*")
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6, "VII": 7, "VIII": 8, "IX": 9, "X": 10, "XI": 11}
_LABELLED = re.compile(
    r"(?<![A-Za-z\d])(?P<label>[A-Za-z]+)(?P<gap>[-_]|:? +|:? ?#| No\. ?|)"
    r"(?P<number>\d+(?:\.\d+)*(?![\d,]\d)|(?<=[ -])[IVX]{1,4}(?![A-Za-z]))"
)
_NAME_TAGS = ("nr", "nrt", "nrfg", "ns", "nt", "nz")  # jieba's: people, places, organisations, other names.


class Name(NamedTuple):
    text: str
    start: int
    end: int


class Designation(NamedTuple):
    label: str
    number: str
    text: str
    start: int
    marked: bool
    """Whether it reads as a designation on its own: "Line 2" does, "carried 48" does not."""

    def is_a(self, other: "Designation") -> bool:
        """Version 15.4 is a version 15."""
        return self.label == other.label and f"{self.number}.".startswith(f"{other.number}.")


def find_names(text: str) -> list[Name]:
    """Runs of capitalised words, and Chinese names. A word that opens a sentence is capitalised too: see `start`."""
    text = fold(text)
    names = []
    for run in _CAPITALISED.finditer(text):
        words = [word for word in re.finditer("[A-Za-z]+", run[0]) if not _is_common(word[0])]
        if words:
            start, end = run.start() + words[0].start(), run.start() + words[-1].end()
            names.append(Name(text[start:end], start, end))
    return sorted([*names, *_chinese_names(text)], key=lambda name: name.start)


@lru_cache(maxsize=256)
def find_designations(text: str) -> tuple[Designation, ...]:
    text = fold(text)
    amounts = [found for found in find_quantities(text) if found.kind != "number" or not found.text[-1].isdigit()]
    in_amounts = {place for amount in amounts for place in range(amount.start, amount.end)}
    found = []
    for match in _LABELLED.finditer(text):
        label, attached = match["label"], match["gap"] in ("", "-", "_")
        if label.lower() in WORDING.words("function_words") and not (attached and label.isupper()):
            continue
        is_amount = match.start("number") in in_amounts
        is_acronym = label.isupper() and len(label) > 1 and label not in WORDING.table("currencies")
        if is_amount and not is_acronym:
            continue  # "Expo 2025" has a year, but "RFC 2026" has not.
        marked = label[0].isupper() or label.lower() in WORDING.words("labels") or not match["gap"]
        number = str(_ROMAN.get(match["number"], match["number"])).lstrip("0") or "0"
        found.append(Designation(label.lower().removesuffix("s") or "s", number, match[0], match.start(), marked))
    for pattern in _numbered():
        for match in pattern.finditer(text):
            with suppress(ValueError):
                number = f"{read_number(match['number']):g}"
                found.append(Designation(match["label"], number, match[0], match.start(), True))
    return tuple(found)


@cache
def _numbered() -> list[re.Pattern[str]]:
    forms = WORDING.wordings("numbered")
    return [re.compile(form.format(number=rf"\d+|{HAN_NUMBER}")) for form in forms]


def _is_common(word: str) -> bool:
    if word.isupper() and len(word) > 1:
        return word in _ROMAN
    lower = word.lower()
    return (
        len(word) == 1
        or lower in WORDING.words("function_words")
        or lower in months()
        or bool(WORDING["weekday"].fullmatch(word))
    )


def _is_unknown(word: str) -> bool:
    return (
        len(word) == 1
        and bool(HAN.match(word))
        and word not in WORDING.words("function_words")
        and not re.match(HAN_NUMBER, word)
    )


def _chinese_names(text: str) -> list[Name]:
    if not HAN.search(text):
        return []
    import rjieba

    # jieba's dictionary splits a name that it does not know into single characters.
    unknown = "".join(takewhile(_is_unknown, rjieba.cut(text, False)))
    names, at = [Name(unknown, 0, len(unknown))] if len(unknown) > 1 else [], 0
    for word, tag in rjieba.tag(text):
        if tag in _NAME_TAGS and len(word) > 1 and HAN.fullmatch(word) and word not in WORDING.words("not_names"):
            names.append(Name(word, at, at + len(word)))
        at += len(word)
    return names
