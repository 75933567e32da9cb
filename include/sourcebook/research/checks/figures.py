"""A figure must stand in the quotes, in any unit or spelling, and be said of the same thing."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sourcebook.records.readings import Quantity
from sourcebook.research.checks.alignment import Wording, blanked, wording
from sourcebook.research.checks.cues import CUES, cue, in_whole_words
from sourcebook.research.checks.grounds import Grounds
from sourcebook.text.quantities import HAN_NUMBER, find_quantities, read_number, same_quantity

_DIGITS = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*")
_JOINED = re.compile(r"\w+(?:(?:[-/]|[.:,](?=\d))\w+)*", re.ASCII)
_COUNTABLE = 12  # A writer may count so many items of a list, and spell the count out.
_TABLE_SCALES = (1e3, 1e4, 1e6, 1e8, 1e9)
_LOOK_BACK = 40  # Characters before a figure in which its "at most" can begin.


class Bound(NamedTuple):
    side: str
    start: int
    end: int


def unfounded_figure(claim: str, grounds: Grounds) -> str | None:
    held = find_quantities(grounds.everything)
    for figure in find_quantities(claim):
        if not any(says(figure, other, grounds) for other in held) and not _is_excused(figure, claim, grounds):
            return figure.text
    numbers = _numbers(grounds.everything)
    rest = without_figures(claim)
    for found in _DIGITS.finditer(rest):
        if not any(f"{number}.".startswith(f"{_canonical(found[0])}.") for number in numbers):
            return found[0]
    cited = (found for found in cue("reference").finditer(rest) if re.match(HAN_NUMBER, found[found.lastindex or 0]))
    return next((found[0] for found in cited if _canonical(found[found.lastindex or 0]) not in numbers), None)


def in_full(words: str, claim: str) -> str:
    """With the rest of the name that they are a piece of: "UTF-16" for "16"."""
    places = (found.span() for found in re.finditer(rf"(?<!\d){re.escape(words)}(?!\d)", claim))
    return min((_widened(claim, *place) for place in places), key=len, default=words)


def _widened(claim: str, start: int, end: int) -> str:
    for name in _JOINED.finditer(claim):
        if name.start() < end and start < name.end():
            start, end = min(start, name.start()), max(end, name.end())
    return claim[start:end]


def misplaced_figure(claim: str, grounds: Grounds) -> str | None:
    """One that the quotes hold, but beside other words: the claim's own words stand beside a rival figure."""
    ours, theirs = wording(claim), wording(grounds.text)
    given = find_quantities("\n".join(grounds.computed))
    for figure, near in _placed(ours):
        if given and figure.kind == "date":
            continue  # A sum spans its dates.
        if any(says(figure, result, grounds) for result in given) or (figure.kind, figure.value) == ("number", 1):
            continue
        own = [place for other, place in _placed(theirs) if says(figure, other, grounds)]
        rivals = [p for other, p in _placed(theirs) if are_alike(figure, other) and not says(figure, other, grounds)]
        if own and any(all(_fits_better(near, rival, place) for place in own) for rival in rivals):
            return figure.text
    return None


def reversed_bound(claim: str, grounds: Grounds) -> str | None:
    """ "At least 30 days", where the quotes have "at most 30 days"."""
    source = grounds.text
    for figure in find_quantities(claim):
        ours = bound_of(figure, claim)
        same = [other for other in find_quantities(source) if says(figure, other, grounds)]
        theirs = [bound_of(other, source) for other in same]
        if ours and theirs and all(bound and bound.side != ours.side for bound in theirs):
            # "Not after 30 days" is "within 30 days".
            denied = {_is_denied(bound, source) for bound in theirs if bound}
            if denied == {_is_denied(ours, claim)}:
                return claim[min(ours.start, figure.start) : max(ours.end, figure.end)]
    return None


def other_time(claim: str, grounds: Grounds) -> str | None:
    """Tuesday for Monday, or a year's rent for a month's."""
    for name in ("weekdays", "rates", "parts_of_year"):
        ours, theirs = ({key: found[0] for key, found in _members(name, text)} for text in (claim, grounds.everything))
        if theirs.keys() - ours.keys() and (other := next((ours[key] for key in ours if key not in theirs), None)):
            return other
    return None


def _members(name: str, text: str) -> Iterator[tuple[str, re.Match[str]]]:
    rest = text if name == "rates" else without_figures(text)
    return ((key, found) for key in CUES.wordings(name) if (found := in_whole_words(key).search(rest)))


def says(figure: Quantity, source: Quantity, grounds: Grounds) -> bool:
    """Whether the figure says what the source's does. It may round it, but not sharpen it."""
    if figure.kind == source.kind == "date":
        return _says_date(int(figure.value), int(source.value), grounds)
    if grounds.has_table and "date" not in (figure.kind, source.kind) and _is_cell(figure, source):
        return True
    if figure.kind in ("percent", "money") and source.kind == "number" and not _opens_range(source, grounds):
        return figure.kind == "money" and figure.value == source.value
    exact = source.model_copy(update={"margin": 0})
    return bool(same_quantity(figure, exact) or (figure.value == -source.value and same_quantity(figure, _abs(exact))))


def without_figures(text: str) -> str:
    return blanked(text, [(figure.start, figure.end) for figure in find_quantities(text)])


def are_alike(a: Quantity, b: Quantity) -> bool:
    """Whether one could be written in the place of the other."""
    if a.kind == b.kind:
        return a.kind == "money" or same_quantity(a, b) is not None
    return b.kind == "number" and b.text[-1].isdigit() and a.kind not in ("date", "time", "duration")


def bound_of(figure: Quantity, text: str) -> Bound | None:
    since = max(0, figure.start - _LOOK_BACK)
    before = [
        Bound(side, *found.span())
        for side in ("upper", "lower")
        if (found := _bound_pattern(side).search(text, since, figure.start))
    ]
    after = [
        Bound(side, *found.span())
        for side in ("upper", "lower")
        if (found := cue(f"{side}_after").match(text, figure.end + text.startswith(" ", figure.end)))
    ]
    return min(before or after, key=lambda bound: bound.start, default=None)


def _bound_pattern(side: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z]){CUES.source(f'{side}_before')} ?$", re.IGNORECASE)


def _is_denied(bound: Bound, text: str) -> bool:
    start, end = wording(text).sentence(bound.start)
    return bool(cue("negation").search(blanked(text, [(bound.start, bound.end)]), start, end))


def _abs(quantity: Quantity) -> Quantity:
    return quantity.model_copy(update={"value": abs(quantity.value)})


def _says_date(date: int, source: int, grounds: Grounds) -> bool:
    (year, day), (its_year, its_day) = divmod(date, 10_000), divmod(source, 10_000)
    if day and its_day != day and not (day % 100 == 0 and its_day // 100 == day // 100):
        return False
    # "On 3 March" takes its year from elsewhere in the document.
    return not year or year == its_year or (not its_year and str(year) in grounds.everything)


def _is_cell(figure: Quantity, cell: Quantity) -> bool:
    """A cell's unit and scale stand in its header or caption."""
    if cell.unit and figure.unit != cell.unit:
        return False
    slack = max(figure.margin, 1e-9 * abs(figure.value))
    return any(abs(abs(figure.value) - abs(cell.value) * scale) <= slack for scale in (1, *_TABLE_SCALES))


def _opens_range(source: Quantity, grounds: Grounds) -> bool:
    """The 10 of "10 to 20%" has the unit of the 20."""
    return bool(
        re.search(rf"{re.escape(source.text)} ?(?:[-–—~,至到]|to|and|or|vs\.?|versus) ?-?\d", grounds.everything)
    )


def _is_excused(figure: Quantity, claim: str, grounds: Grounds) -> bool:
    """Whether it is a number that the quotes hold in a name, or the writer's own count of a few things."""
    if figure.kind not in ("number", "date") or (figure.kind == "date" and not figure.text.isdigit()):
        return False
    if digits := _DIGITS.search(figure.text):
        is_bare = figure.text == digits[0] or claim.endswith("第", 0, figure.start)
        return is_bare and _canonical(digits[0]) in _numbers(grounds.everything)
    counted = _counted(figure, claim)
    rivals = (other for other in find_quantities(grounds.text) if other.kind == "number")
    return figure.value <= _COUNTABLE and (
        figure.value == 1 or not any(_counted(other, grounds.text) == counted for other in rivals)
    )


def _counted(figure: Quantity, text: str) -> str:
    """Its Chinese counter, or the word after it."""
    counter = figure.text[-1] if not figure.text.isascii() else ""
    return counter or next((word.key for word in wording(text).between(figure.end, len(text))), "")


def _canonical(number: str) -> str:
    with suppress(ValueError):
        if not number.isascii():
            return f"{read_number(number):g}"
    return number.replace(",", "").lstrip("0") or "0"


@lru_cache(maxsize=256)
def _numbers(text: str) -> frozenset[str]:
    """Every number as written, but for the days and months of dates."""
    rest = blanked(text, [(q.start, q.end) for q in find_quantities(text) if q.kind == "date" and q.value % 10_000])
    return frozenset(map(_canonical, [*_DIGITS.findall(rest), *re.findall(HAN_NUMBER, rest)]))


class _Place(NamedTuple):
    phrase: set[str]
    sentence: set[str]


def _fits_better(near: _Place, rival: _Place, own: _Place) -> bool:
    for ours, theirs, its in zip(near, rival, own, strict=True):
        for_rival, for_own = len(ours & theirs - its), len(ours & its - theirs)
        if for_rival or for_own:
            return for_rival > 2 * for_own
    return False


@lru_cache(maxsize=256)
def _placed(words: Wording) -> Sequence[tuple[Quantity, _Place]]:
    figures = find_quantities(words.text)
    return list(zip(figures, _places(words, figures), strict=True))


def _places(words: Wording, figures: Sequence[Quantity]) -> Iterator[_Place]:
    breaks = [found.span() for found in cue("figure_break").finditer(words.text)]

    def keys(start: int, end: int, figure: Quantity) -> set[str]:
        inside = [other for other in figures if start <= other.start < end]
        plain = (w for w in words.between(start, end) if not any(q.start < w.end and w.start < q.end for q in inside))
        return {word.key for word in plain} | {f"{other.value}" for other in inside if other is not figure}

    lead: set[str] = set()
    last = None
    for figure in figures:
        start, end = words.clause(figure.start)
        start = max([start, *(after for _, after in breaks if after <= figure.start)])
        end = min([end, *(before for before, _ in breaks if before >= figure.end)])
        sentence = words.sentence(figure.start)
        # In "it was 12% here and 20% there", the second figure shares the first one's opening.
        lead = keys(start, figure.start, figure) or (lead if sentence == last else keys(sentence[0], start, figure))
        last = sentence
        yield _Place(lead | keys(figure.end, end, figure), keys(*sentence, figure))
