"""Takes running headers, footers and page numbers off pages."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from sourcebook.parse.outline import clause_of
from sourcebook.parse.pdf.cues import cue, is_amount
from sourcebook.parse.pdf.sheet import Line, Phrase, Sheet, bounds, lines_of, phrases_of

_REACH = 2  # Pages to either side that are compared: left and right pages have different headers.
_MARGIN = 0.16  # The share of a page's height in which a line may be a header or a footer.
_EDGE = 0.07  # Body text is not set this close to the edge.
_RIM = 0.03
_MOST_LINES = 3
_LINES_KEPT = 6  # Later headers only repeat these, or the headings of chapters.
_FOOTNOTE = re.compile(r"[*†‡⁰¹²³⁴-⁹]|\[?\d{1,3}[].]?\s?[^\W\d]")


class _Page(NamedTuple):
    sheet: Sheet
    bands: list[list[Line]]
    """Groups of lines in the margins that stand clear of the body."""


def without_margins(sheets: Iterable[Sheet], removed: dict[str, None]) -> Iterator[Sheet]:
    """Holds only a few pages at a time. What it takes off, but for page numbers, is added to `removed`."""
    before: deque[_Page] = deque(maxlen=_REACH)
    ahead: deque[_Page] = deque()

    def advance() -> Sheet:
        page = ahead.popleft()
        _strip(page, [*before, *ahead], removed)
        before.append(page)
        return page.sheet

    for sheet in sheets:
        ahead.append(_Page(sheet, _bands(sheet)))
        if len(ahead) > _REACH:
            yield advance()
    while ahead:
        yield advance()


def _bands(sheet: Sheet) -> list[list[Line]]:
    frame, bands = sheet.frame, []
    outer = [word for word in sheet.words if abs(word.y - frame.y) > frame.height * (0.5 - 2 * _MARGIN)]
    lines = lines_of(phrases_of(outer))
    for ordered in (lines, lines[::-1]):
        band: list[Line] = []
        for line, inner in zip(ordered[:_MOST_LINES], [*ordered[1:], None], strict=False):
            if abs(line.y - frame.y) < frame.height * (0.5 - _MARGIN) or _is_row(line, inner, sheet):
                break
            band.append(line)
            if not inner or abs(inner.y - line.y) > 1.7 * max(line.size, inner.size):
                bands.append(band)
                band = []
    return bands + _high_number(sheet)


def _is_row(line: Line, inner: Line | None, sheet: Sheet) -> bool:
    """Whether the line belongs to a table that reaches into the margin."""
    walls = [rule for rule in sheet.down if rule.y0 < line.y < rule.y1 and 4 * line.size < rule.height]
    if any(
        rule.height < 0.9 * sheet.frame.height and abs(rule.x - sheet.frame.x) < sheet.frame.width / 3 for rule in walls
    ):
        return True
    if not inner or abs(inner.y - line.y) > 3 * line.size:
        return False
    if all(b.x0 - a.x1 < 1.5 * inner.size for a, b in pairwise(inner.phrases)) and inner.length > 8:
        return False  # The gaps of justified prose.
    return any(a.overlap(b) > 0 and b.length < 5 for a in line.phrases[1:] for b in inner.phrases[1:])


def _high_number(sheet: Sheet) -> list[list[Line]]:
    """A web page that was printed has its number centred right under the text, however short that is."""
    last = max(sheet.words, key=lambda word: word.y, default=None)
    if not last or not last.text.isdigit() or sum(last.y - word.y < 1.3 * last.size for word in sheet.words) > 1:
        return []
    is_centred = any(abs(last.x - area.x) < 2 * last.size for area in (sheet.frame, bounds(sheet.words)))
    return [[Line([Phrase([last])])]] if is_centred else []


def _strip(page: _Page, neighbours: Sequence[_Page], removed: dict[str, None]) -> None:
    sheet = page.sheet
    removed.update({text: None for text in sheet.watermarks if len(removed) < _LINES_KEPT})
    if not sheet.words:
        return
    body = median(word.size for word in sheet.words)
    lines = []
    for band in page.bands:
        has_note = any(_FOOTNOTE.match(line.text) and len(line.phrases) < 3 for line in band)
        for line in band:
            is_imprint = not has_note and (_is_imprint(line, sheet, body) or _is_set_as_margin(line, sheet, body))
            if is_imprint or _is_numbered(line, body) or any(_repeats(line, sheet, o, body) for o in neighbours):
                lines.append(line)
    gone = {word for line in lines for word in line.words}
    if len(gone) < len(sheet.words):
        sheet.words = [word for word in sheet.words if word not in gone]
        texts = [line.text for line in lines if not cue("page_number").fullmatch(line.text)]
        removed.update({text: None for text in texts if len(removed) < _LINES_KEPT})
    text = bounds(sheet.words)
    stamps = [word for word in sheet.turned if word.overlap(text) < 0 and cue("imprint").search(word.text)]
    removed.update(dict.fromkeys(word.text for word in stamps))
    sheet.turned = [word for word in sheet.turned if word not in stamps]


def _repeats(line: Line, sheet: Sheet, other: _Page, body: float) -> bool:
    """Whether the other page has this line in the same place, with no change but in the page number."""
    if line.size > 1.25 * body or cue("caption").match(line.text) or cue("unit_line").match(line.text):
        return False
    if len(line.phrases) > 3 or sum(bool(cue("year").fullmatch(phrase.text)) for phrase in line.phrases) > 1:
        return False  # The header of a table that goes on.
    step = other.sheet.number - sheet.number
    own = re.split(r"(\d{1,9})", line.text)
    for twin in (twin for band in other.bands for twin in band):
        theirs = re.split(r"(\d{1,9})", twin.text)
        if abs((twin.y - other.sheet.frame.y0) - (line.y - sheet.frame.y0)) < 2 * line.size and own[::2] == theirs[::2]:
            changed = [at for at in range(1, len(own), 2) if own[at] != theirs[at]]
            if not changed or (
                len(changed) == 1
                and int(theirs[changed[0]]) - int(own[changed[0]]) == step
                and _is_page_number(own, changed[0])
            ):
                return True
    return False


def _is_page_number(parts: Sequence[str], at: int) -> bool:
    """A number that counts up with the pages may also be that of an article, or stand in a sentence."""
    before, after = "".join(parts[:at]), "".join(parts[at + 1 :])
    if clause_of("".join(parts)) and not clause_of(before):
        return False
    return (
        not before.strip("-–— ")
        or bool(cue("page_number").fullmatch(parts[at] + after))
        or bool(cue("page_word").search(before))
    )


def _is_numbered(line: Line, body: float) -> bool:
    """Whether the line is a page number, or has one standing far off at its end."""
    if cue("page_number").fullmatch(line.text):
        return not cue("year").fullmatch(line.text) and line.size < 1.5 * body
    if line.size > 1.25 * body or cue("caption").match(line.text) or sum(is_amount(p.text) for p in line.phrases) > 1:
        return False
    phrases = line.phrases
    ends = [(phrases[0], phrases[1]), (phrases[-1], phrases[-2])] if len(phrases) > 1 else []
    return any(cue("page_number").fullmatch(end.text) and -end.overlap(beside) > 4 * line.size for end, beside in ends)


def _is_imprint(line: Line, sheet: Sheet, body: float) -> bool:
    if cue("credit").match(line.text):
        return False
    at_edge = abs(line.y - sheet.frame.y) > sheet.frame.height * (0.5 - _EDGE)
    return bool(cue("imprint").search(line.text)) and line.size < body * (1.1 if at_edge else 0.9)


def _is_set_as_margin(line: Line, sheet: Sheet, body: float) -> bool:
    """Small print on the very rim, or a footer at a word processor's three tab stops: left, centre and right."""
    off_centre = abs(line.y - sheet.frame.y) / sheet.frame.height
    if cue("credit").match(line.text) or any(is_amount(phrase.text) for phrase in line.phrases):
        return False
    if off_centre > 0.5 - _RIM and line.size < 0.8 * body:
        return True
    if len(line.phrases) != 3 or line.y < sheet.frame.y or line.y1 < bounds(sheet.words).y1:
        return False
    is_spread = all(b.x0 - a.x1 > 6 * line.size for a, b in pairwise(line.phrases))
    return is_spread and abs(line.phrases[1].x - sheet.frame.x) < 2 * line.size and line.width > 0.7 * sheet.frame.width
