"""Finds the companies, products and times in a sentence."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from sourcebook.graph.cues import CUES
from sourcebook.graph.dictionary import Dictionary
from sourcebook.graph.nodes import GUESSED
from sourcebook.provenance.identifiers import Mention, without_overlaps
from sourcebook.records.errors import SourcebookError
from sourcebook.records.graph import COMPANY, TIME
from sourcebook.settings import Settings
from sourcebook.text.dates import read_date

# The model takes about as long over a sentence as the embedder does over 1,000 characters. To stay a small part of an
# ingest, a run may spend it on a few sentences, and on one more for each stretch of text that it reads.
FIRST_SENTENCES, CHARACTERS_A_SENTENCE = 12, 10_000

_PERIODS = ("h1", "h2", "q1", "q2", "q3", "q4")

log = logging.getLogger(__name__)


class Recogniser:
    """Named-entity recognition. The model is loaded by the first sentence that needs it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._usable = settings.graph.ner
        self._allowance: float = FIRST_SENTENCES
        self._found: set[str] = set()

    def earn(self, characters: int) -> None:
        self._allowance += characters / CHARACTERS_A_SENTENCE

    def organisations(self, sentence: str) -> list[Mention]:
        """By the model while its allowance lasts, and after that by the names that it has found."""
        if not self._usable or self._allowance < 1:
            return [replace(m, kind=COMPANY) for m in products(sentence) if m.name in self._found]
        self._allowance -= 1
        found = self._recognised(sentence)
        self._found |= {mention.name for mention in found}
        return found

    def _recognised(self, sentence: str) -> list[Mention]:
        from sourcebook.models.runtime import load

        try:
            model = load(self._settings, self._settings.models.ner, "tokens")
        except SourcebookError as error:
            log.warning("%s\nThe graph goes on without it; `sourcebook graph --rebuild` reads all again.", error)
            self._usable = False
            return []
        encoding = model.encode(sentence)
        labels = [model.card.labels[best] for best in model.run(encoding)[0].argmax(axis=-1)]
        spans: list[list[int]] = []
        inside = False
        for word, pieces in groupby(zip(encoding.word_ids, labels, encoding.offsets, strict=True), lambda t: t[0]):
            (_, label, (start, end)), *rest = pieces
            end = rest[-1][2][1] if rest else end
            is_organisation = word is not None and label.endswith("ORG")
            if is_organisation and inside and not label.startswith("B"):
                spans[-1][1] = end
            elif is_organisation:
                spans.append([start, end])
            inside = is_organisation
        return [Mention(" ".join(sentence[a:b].split()), COMPANY, a, b) for a, b in spans if b - a > 1]


def companies(sentence: str, dictionary: Dictionary, *, by_trade: bool) -> list[Mention]:
    """By their legal form, and with `by_trade` also by a word such as 科技 that ends their name."""
    cues = ("company", "trading_name") if by_trade else ("company",)
    found = (match for cue in cues for match in CUES[cue].finditer(sentence))
    return [company(match[0], dictionary, *match.span()) for match in found]


def company(written: str, dictionary: Dictionary, start: int = 0, end: int = 0) -> Mention:
    name = CUES["legal_ending"].sub("", written.strip()) or written
    term = dictionary.term(written) or dictionary.term(name)
    return Mention(term.name if term else name, term.type if term else COMPANY, start, end)


def products(sentence: str) -> list[Mention]:
    """Whatever else is written like a name. The first word of a sentence has its capital anyway."""
    return [
        Mention(match[0], GUESSED, *match.span())
        for match in CUES["product"].finditer(sentence)
        if len(match[0]) > 1
        and not CUES["month_or_day"].fullmatch(match[0])
        and not (match.start() == 0 and match[0].isalpha() and match[0].istitle())
    ]


def with_gaps_filled(known: list[Mention], more: list[Mention]) -> list[Mention]:
    """Adds those of `more` that touch no known mention."""
    free = (new for new in more if not any(m.start < new.end and new.start < m.end for m in known))
    return without_overlaps((*known, *free))


def times(sentence: str) -> list[Mention]:
    """Named like 2025-03-31, 2025-03, 2025-Q1, 2025-H2 or 2025."""
    days = [
        Mention(day.isoformat(), TIME, *match.span())
        for match in CUES["date"].finditer(sentence)
        if (day := read_date(match[0]))
    ]
    return with_gaps_filled(days, list(_periods(sentence)))


def _periods(sentence: str) -> Iterator[Mention]:
    for cue in ("time", "time_part_first", "time_year_first", "time_year"):
        for match in CUES[cue].finditer(sentence):
            year, part = match["year"], match["part"] or ""
            found = Mention(year, TIME, *match.span())
            if period := next((name for name in _PERIODS if CUES[f"period_{name}"].fullmatch(part)), None):
                found = replace(found, name=f"{year}-{period.upper()}")
            elif part and (month := read_date(f"1 {part} {year}" if part.isascii() else f"{year}年{part}1日")):
                found = replace(found, name=f"{month:%Y-%m}")
            yield found
