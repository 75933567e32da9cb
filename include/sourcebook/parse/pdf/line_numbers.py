"""Takes off the numbers that manuscripts, bills and pleadings print beside their lines."""

from collections import Counter
from itertools import pairwise

from sourcebook.parse.pdf.cues import cue
from sourcebook.parse.pdf.sheet import Line, Sheet, Word, bounds, lines_of, phrases_of

_FEWEST = 3
_RULED_PAPER = 15  # Pleading paper numbers every line of the page, whether or not anything stands on it.


def without_line_numbers(sheet: Sheet) -> Sheet:
    columns: list[list[Word]] = []
    for word in sorted(
        (word for word in sheet.words if word.text.isdecimal() and len(word.text) < 6), key=lambda w: w.x
    ):
        if columns and word.x - columns[-1][0].x < word.size:
            columns[-1].append(word)
        else:
            columns.append([word])
    gone = {word for column in columns if _counts_lines(sorted(column, key=lambda w: w.y), sheet) for word in column}
    sheet.words = [word for word in sheet.words if word not in gone]
    return sheet


def _counts_lines(numbers: list[Word], sheet: Sheet) -> bool:
    """Rows and paragraphs are numbered too; but no sentence runs on from one of those into the next."""
    if len(numbers) < _FEWEST:
        return False
    [(step, count)] = Counter(int(b.text) - int(a.text) for a, b in pairwise(numbers)).most_common(1)
    if step not in (1, 2, 3, 4, 5, 10) or count < 0.8 * (len(numbers) - 1):
        return False
    strip, size, own = bounds(numbers), numbers[0].size, set(numbers)
    near = [word for word in sheet.words if strip.y0 - 3 * size < word.y < strip.y1 and word not in own]
    if any(word.overlap(strip) > -0.3 * size for word in near):
        return False
    level = [word for word in near if word.y > strip.y0 and not word.text.isdecimal()]
    sides = [word for word in level if word.x > strip.x], [word for word in level if word.x < strip.x]
    beside = max(sides, key=len)
    lines = lines_of(phrases_of(beside))
    pitches = [b.y - a.y for a, b in pairwise(numbers)]
    if step == 1 and len(numbers) >= _RULED_PAPER and max(pitches) - min(pitches) < size / 4 and not all(sides):
        blank = sum(not any(line.is_level_with(number) for line in lines) for number in numbers)
        if blank > 1 and any(line.phrases[0].length >= 5 for line in lines):
            return True
    if not _FEWEST <= len(lines) <= 1.3 * (step * (len(numbers) - 1) + 1):
        return False
    width = max(line.phrases[0].width for line in lines)
    return sum(_runs_on(line, below, width) for line, below in pairwise(lines)) >= max(2, 0.3 * len(lines))


def _runs_on(line: Line, below: Line, width: float) -> bool:
    phrase = line.phrases[0]
    if phrase.length < 5 or phrase.width < 0.7 * width or cue("sentence_end").search(phrase.text):
        return False
    return below.text[0].islower() or (bool(cue("unspaced").match(below.text)) and phrase.width > 0.92 * width)
