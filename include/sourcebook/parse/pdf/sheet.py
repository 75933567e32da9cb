"""A page as words and rules, turned upright: the same whether they come from a text layer or from OCR.

Lengths are in points. Distances between words are judged in ems, so that they hold for type of any size.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median

import pymupdf

from sourcebook.parse.builder import Place
from sourcebook.parse.pdf.cues import cue, is_figure
from sourcebook.parse.pdf.glyphs import Glyph, TextSpan
from sourcebook.records.parsed import Box

_PHRASE_GAP = 0.8  # Wider than a space, even in a typewriter face.
_FIGURE_GAP = 0.45  # Between two figures, anything wider than the space in "10 000" parts columns.
_PROSE_WORDS = 4  # Even a newspaper column has lines this long.
_SAME_LINE = 0.5  # The share of the lower one's height that two things on one line have in common.


@dataclass(slots=True, eq=False)
class Area:
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.y0 + self.y1) / 2

    def holds(self, other: "Area") -> bool:
        """Whether the middle of `other` is inside."""
        return self.x0 <= other.x <= self.x1 and self.y0 <= other.y <= self.y1

    def overlap(self, other: "Area") -> float:
        """The width that both cover; negative, the gap between them."""
        return min(self.x1, other.x1) - max(self.x0, other.x0)

    def is_level_with(self, other: "Area") -> bool:
        return min(self.y1, other.y1) - max(self.y0, other.y0) > _SAME_LINE * min(self.height, other.height)


def bounds(areas: Iterable[Area]) -> Area:
    x0, y0, x1, y1 = zip(*((a.x0, a.y0, a.x1, a.y1) for a in areas), strict=True)
    return Area(min(x0), min(y0), max(x1), max(y1))


@dataclass(slots=True, eq=False)
class Word(Area):
    text: str
    size: float
    bold: bool = False
    math: bool = False
    confidence: float | None = None
    font: str = ""

    glyphs: Sequence[tuple[Glyph, TextSpan]] = ()
    """Of a word from a text layer."""

    @property
    def is_prose(self) -> bool:
        """A real word, where a formula has only letters and short names."""
        is_long = len(self.text) > 3 and self.text.strip(".,:;").isalpha()
        return not self.math and (is_long or (bool(cue("unspaced").match(self.text)) and self.text[0].isalpha()))


class Phrase(Area):
    """Words that are read together, with only spaces between them."""

    __slots__ = ("size", "text", "words")

    def __init__(self, words: Sequence[Word]) -> None:
        box = bounds(words)
        super().__init__(box.x0, box.y0, box.x1, box.y1)
        self.words = list(words)
        self.text = joined(_in_reading_order([word.text for word in words]))
        self.size = median(word.size for word in words)

    @property
    def length(self) -> float:
        """In words, with two Chinese characters to a word."""
        return len(self.words) + len(cue("unspaced").findall(self.text)) / 2

    @property
    def is_prose(self) -> bool:
        return self.length >= _PROSE_WORDS and self.width > 7 * self.size

    @property
    def confidence(self) -> float | None:
        return min((word.confidence for word in self.words if word.confidence is not None), default=None)


class Line(Phrase):
    """The phrases at one height, from left to right."""

    __slots__ = ("phrases",)

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        super().__init__([word for phrase in phrases for word in phrase.words])
        self.phrases = list(phrases)
        self.text = " ".join(_in_reading_order([phrase.text for phrase in phrases]))


@dataclass(slots=True, eq=False)
class Figure(Area):
    """A picture with text in it, which is laid out by itself."""

    sheet: "Sheet"


@dataclass
class Sheet:
    number: int
    frame: Area
    display: pymupdf.Matrix
    """From these coordinates to fractions of the page as it is displayed."""
    words: list[Word] = field(default_factory=list)
    turned: list[Word] = field(default_factory=list)
    """Whole lines that run in another direction: stamps, watermarks, the titles of axes and of narrow columns."""
    across: list[Area] = field(default_factory=list)
    down: list[Area] = field(default_factory=list)
    shades: list[Area] = field(default_factory=list)
    curves: list[Area] = field(default_factory=list)

    figures: list[Figure] = field(default_factory=list)
    watermarks: list[str] = field(default_factory=list)
    struck: int = 0
    unseen: int = 0
    """How many characters of the layer were left out as struck through, and as not shown."""

    def place(self, area: Area, confidence: float | None = None) -> Place:
        return Place(self.number, self.box(area), confidence)

    def box(self, area: Area) -> Box:
        a, b, c, d, e, f = self.display
        corners = [(x, y) for x in (area.x0, area.x1) for y in (area.y0, area.y1)]
        xs, ys = [a * x + c * y + e for x, y in corners], [b * x + d * y + f for x, y in corners]
        left, top, right, bottom = (round(min(1.0, max(0.0, v)), 4) for v in (min(xs), min(ys), max(xs), max(ys)))
        return left, top, right, bottom


def separator(before: str, after: str) -> str:
    meeting = before[-1:] + after[:1]
    if meeting.isascii():
        return " " if before else ""
    return (
        ""
        if not before or len(cue("unspaced").findall(meeting)) == 2 or cue("wide_punctuation").search(meeting)
        else " "
    )


def joined(texts: Iterable[str]) -> str:
    whole = ""
    for text in texts:
        whole += separator(whole, text) + text
    return whole


def _in_reading_order(texts: list[str]) -> list[str]:
    whole = "".join(texts)
    is_reversed = not whole.isascii() and len(cue("right_to_left").findall(whole)) > len(whole) / 2
    return texts[::-1] if is_reversed else texts


def phrases_of(words: Iterable[Word], down: Sequence[Area] = ()) -> list[Phrase]:
    """Groups words in the order in which they were written. No phrase crosses a rule in `down`."""
    groups: list[list[Word]] = []
    for word in words:
        if groups and _follows(groups[-1][-1], word, down):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [Phrase(group) for group in groups]


def _follows(last: Word, word: Word, down: Sequence[Area]) -> bool:
    gap = (word.x0 - last.x1) / max(last.size, word.size)
    if not -_PHRASE_GAP < gap < _PHRASE_GAP or not last.is_level_with(word):
        return False
    if gap > _FIGURE_GAP and is_figure(last.text) and is_figure(word.text):
        return False
    return not any(last.x < rule.x < word.x and rule.y0 < word.y < rule.y1 for rule in down)


def lines_of(phrases: Iterable[Phrase], down: Sequence[Area] = ()) -> list[Line]:
    rows: list[list[Phrase]] = []
    widest: Phrase | None = None
    for phrase in sorted(phrases, key=lambda p: p.y):
        if widest and widest.is_level_with(phrase) and not any(_stacked(phrase, other) for other in rows[-1]):
            rows[-1].append(phrase)
            widest = max(widest, phrase, key=lambda p: p.width)
        else:
            rows.append([phrase])
            widest = phrase
    return [Line(row if len(row) == 1 else phrases_of(_from_the_left(row), down)) for row in rows]


def _stacked(a: Phrase, b: Phrase) -> bool:
    return a.overlap(b) > a.size and not a.is_level_with(b)


def _from_the_left(row: Sequence[Phrase]) -> list[Word]:
    return sorted((word for phrase in row for word in phrase.words), key=lambda word: word.x0)
