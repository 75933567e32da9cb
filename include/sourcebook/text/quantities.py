"""Reads numbers, amounts, times and dates as people write them, and tells whether two say the same."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from sourcebook.records.readings import Quantity
from sourcebook.text.cues import WORDING, whole
from sourcebook.text.date_grammar import written_dates
from sourcebook.text.tokens import HAN, fold

if TYPE_CHECKING:
    from pint import UnitRegistry

HAN_NUMBER = "[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千]*"
_DIGITS = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?"
_FREE_STANDING = r"(?<![A-Za-z\d_.])(?<![A-Z]-)"
_GAP = r"(?: | *\r?\n *(?=(?-i:[a-z]{3})))?"  # A wrapped line may part a number from its unit.
_YEAR = re.compile(r"1\d{3}|20\d\d")
# "1 GWh" could be a rounded 1.4, but nobody writes it so. Rounding is believed up to this share of the value.
_ROUNDING, _ROUGH_ROUNDING = 0.05, 0.1
_FRACTION_ROUNDING = 0.5  # Points: two thirds is 67%.
_SLACK = 1e-9


def find_quantities(text: str) -> list[Quantity]:
    """In order, and without overlaps."""
    return list(_found(text))


def is_figure(text: str) -> bool:
    """Whether the text is a figure, and not a name or a phrase with a number in it."""
    return sum(len(found.text) for found in _found(text)) * 5 >= len(text) * 2 > 0


def years_in(text: str) -> set[int]:
    return {int(found.value) // 10_000 for found in _found(text) if found.kind == "date"} - {0}


def same_quantity(a: Quantity, b: Quantity) -> bool | None:
    """Whether they agree, after converting units and allowing for rounding. None where they cannot be compared."""
    if {a.kind, b.kind} == {"date", "number"} and (year := a if a.kind == "date" else b).text.isdigit():
        # Four digits on their own may be a count after all.
        count = year.model_copy(update={"kind": "number", "value": int(year.text)})
        return same_quantity(count, b if year is a else a) or None
    if "date" in (a.kind, b.kind):
        return _same_date(int(a.value), int(b.value)) if a.kind == b.kind else None
    if (a.kind == "time") != (b.kind == "time"):
        return None
    ends: tuple[float, float] | None = (b.value, b.value + b.margin)
    if a.unit and b.unit and a.unit != b.unit:
        ends = None if "money" in (a.kind, b.kind) else _converted(b, a.unit)
    if ends is None:
        return None
    return abs(a.value - ends[0]) <= max(a.margin, abs(ends[1] - ends[0])) + _SLACK * abs(a.value)


def value_in(quantity: Quantity, unit: str | None) -> float | None:
    """None where it cannot be converted. Currencies never are."""
    if quantity.unit == unit:
        return quantity.value
    ends = _converted(quantity, unit) if unit and quantity.unit and quantity.kind != "money" else None
    return ends[0] if ends else None


def read_number(text: str) -> float:
    """Digits, English number words or Chinese numerals. Raises ValueError for anything else."""
    if HAN.search(text):
        import cn2an

        return float(cn2an.cn2an(text.replace("〇", "零"), "smart"))
    if text[:1].isdigit():
        return float(text.replace(",", ""))
    total = group = 0.0
    words = [word for word in re.split(r"[\s-]+", text.lower()) if word != "and"]
    if not words or not all(word in WORDING.table("numerals") or word in WORDING.table("scales") for word in words):
        raise ValueError(f"{text!r} is no number")
    for word in words:
        if (scale := float(WORDING.table("scales").get(word, 0))) > 100:
            total, group = total + (group or 1) * scale, 0
        else:
            group = (group or 1) * scale if scale else group + float(WORDING.table("numerals").get(word, 0))
    return total + group


@lru_cache(maxsize=1024)
def _found(text: str) -> tuple[Quantity, ...]:
    folded = fold(text)
    kept: list[Quantity] = []
    taken: set[int] = set()
    # Longer first, and among equals a date before an amount: "2024年" is a year, not 2,024 years.
    for found in sorted(
        (*_dates(folded), *_shares(folded), *_amounts(folded), *_times(folded)), key=lambda q: q.start - q.end
    ):
        if taken.isdisjoint(places := range(found.start, found.end)):
            taken.update(places)
            kept.append(found.model_copy(update={"text": text[found.start : found.end]}))
    return tuple(sorted(kept, key=lambda found: found.start))


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words, key=len, reverse=True))) + ")"


def _dates(text: str) -> Iterator[Quantity]:
    for start, year, month, day, end in written_dates(text, "whole_date", "partial_date"):
        if month <= 12 and day <= 31 and not WORDING["not_a_day"].search(text[start:end]):
            value = year * 10_000 + month * 100 + day
            yield Quantity(kind="date", text=text[start:end], start=start, end=end, value=value)


def _shares(text: str) -> Iterator[Quantity]:
    """百分之五十 and 三分之二, as percentages."""
    wholes = WORDING.table("denominators")
    number = rf"{_DIGITS}|{HAN_NUMBER}(?:点{HAN_NUMBER})?|{_any_of(wholes)}"
    for match in re.finditer(rf"({_any_of(wholes)}|{HAN_NUMBER}){WORDING.source('share_of')}({number})", text):
        with suppress(ValueError, ZeroDivisionError):
            below, above = (wholes.get(part) or read_number(part) for part in match.groups())
            place = {"text": match[0], "start": match.start(), "end": match.end()}
            margin = 0 if match[1] in wholes else _FRACTION_ROUNDING
            yield Quantity(kind="percent", value=100 * above / below, unit="percent", margin=margin, **place)


@cache
def _time_patterns() -> list[re.Pattern[str]]:
    parts = {part: rf"(?P<{part}>\d{{1,2}}|[零一二两三四五六七八九十]{{1,3}})" for part in ("hour", "minute")}
    forms = (form.format(**parts) for form in WORDING.wordings("times"))
    return [re.compile(whole(rf"(?<![\d.])(?<!\d:){form}(?!\d)"), re.IGNORECASE) for form in forms]


def _times(text: str) -> Iterator[Quantity]:
    for match in (match for pattern in _time_patterns() for match in pattern.finditer(text)):
        parts = match.groupdict()
        try:
            hour, minute = (int(read_number(parts.get(part) or "0")) for part in ("hour", "minute"))
        except ValueError:
            continue
        half, minute = parts.get("half") or "", 30 if parts.get("thirty") else minute
        if WORDING["afternoon"].fullmatch(half):
            hour += 12 if hour < 12 else 0
        elif WORDING["before_dawn"].fullmatch(half):
            hour %= 12
        if hour <= 24 and minute < 60 and match[0] not in WORDING.words("not_times"):
            value = (hour * 60 + minute) % 1440
            yield Quantity(kind="time", text=match[0], start=match.start(), end=match.end(), value=value)


@cache
def _units() -> dict[str, tuple[str, str]]:
    """Each spelling's kind and unit."""
    return {
        name: (kind, unit)
        for kind in ("percent", "duration", "measure")
        for name, unit in WORDING.table(f"{kind}_units").items()
    }


@cache
def _amount_pattern() -> re.Pattern[str]:
    numeral, scale = _any_of(WORDING.table("numerals")), _any_of(WORDING.table("scales"))
    spelled = f"{numeral}(?:[- ](?:{numeral}|{scale}(?: and(?= {numeral}))?))*"
    symbol = f"(?-i:[kMGTmµμnc]?{_any_of(WORDING.words('symbols'))}|[KMGT]iB)"
    currency, units = _any_of(WORDING.table("currencies")), _any_of(_units())
    signs = _any_of(name for name in WORDING.table("currencies") if not name.isalpha() or name.isupper())
    return re.compile(
        whole(
            rf"(?:(?P<sign>{signs}) ?|{_FREE_STANDING})"
            rf"(?P<minus>(?<![\w%])[-−]|{WORDING.source('minus')} ?)?"
            rf"(?P<number>\d+亿\d+万|{_DIGITS}|{spelled}|(?<![第零〇一二两三四五六七八九十百千]){HAN_NUMBER}(?:[万亿]{HAN_NUMBER})*(?:点{HAN_NUMBER})?)"
            rf"(?P<more>{WORDING.source('or_so')})?"
            rf"(?:{_GAP}(?!{units})(?P<scale>{scale})|(?(sign)(?P<short>{_any_of(WORDING.table('money_scales'))})|(?!)))?"
            rf"{WORDING.source('or_so')}?"
            rf"(?:(?:-|{_GAP})(?:(?P<symbol>{symbol}/(?:{symbol}|h|s))|(?P<unit>{units})s?"
            rf"|(?P<currency>{currency})|(?P<lone>{symbol})|(?P<counter>{WORDING.source('counters')})))?(?!\d)"
        ),
        re.IGNORECASE,
    )


def _amounts(text: str) -> Iterator[Quantity]:
    for match in _amount_pattern().finditer(text):
        with suppress(ValueError):
            if found := _amount(match):
                yield found


def _amount(match: re.Match[str]) -> Quantity | None:
    written, place = match["number"], {"text": match[0], "start": match.start(), "end": match.end()}
    before = match.string[max(0, match.start() - 16) : match.start()]
    if (
        match[0] == written
        and _YEAR.fullmatch(written)
        and not re.search(f"(?i){WORDING.source('numbering')}$", before)
    ):
        return Quantity(kind="date", value=int(written) * 10_000, **place)
    if HAN.match(written) and match[0] == written and not WORDING["range"].match(match.string, match.end()):
        return None  # A numeral on its own is most often part of a word.
    kind, unit, worth = _unit_of(match)
    scale = match["scale"] or match["short"] or ""
    factor = worth * float((WORDING.table("scales") | WORDING.table("money_scales")).get(scale.lower(), 1))
    value = read_number(written) * factor * (-1 if match["minus"] else 1)
    whole_part, _, decimals = written.replace(",", "").partition(".")
    step = factor * 10.0 ** -len(decimals)
    if match["more"] or re.search(whole(WORDING.source("roughly")) + " ?$", before, re.IGNORECASE):
        zeros = 0 if decimals else len(whole_part) - len(whole_part.rstrip("0"))
        margin = min(step * 10**zeros, abs(value) * _ROUGH_ROUNDING)
    elif scale or kind in ("measure", "percent"):
        margin = min(step / 2, abs(value) * _ROUNDING)
    else:
        margin = 0  # Prices, counts and deadlines are exact.
    return Quantity.model_validate({"kind": kind, "value": value, "unit": unit, "margin": margin, **place})


def _unit_of(match: re.Match[str]) -> tuple[str, str | None, float]:
    if name := match["sign"] or match["currency"]:
        codes = {spelling.lower(): code for spelling, code in WORDING.table("currencies").items()}
        code, _, worth = codes[name.lower()].partition(" ")
        return "money", code, float(worth or 1)
    if name := match["unit"]:
        spellings = {spelling.lower(): unit for spelling, unit in _units().items()} | _units()
        return *(spellings.get(name) or spellings[name.lower()]), 1
    if symbol := match["symbol"] or match["lone"]:
        return "measure", symbol, 1
    return "number", None, 1


def _same_date(a: int, b: int) -> bool | None:
    parts = [(a // place % size, b // place % size) for place, size in ((10_000, 10_000), (100, 100), (1, 100))]
    shared = [first == second for first, second in parts if first and second]
    return all(shared) if shared else None


def _converted(quantity: Quantity, unit: str) -> tuple[float, float] | None:
    """Its value and the top of its margin, in another unit."""
    from pint import PintError

    try:
        value, top = (
            _registry().Quantity(number, quantity.unit).to(unit).magnitude
            for number in (quantity.value, quantity.value + quantity.margin)
        )
    except PintError:
        return None
    return value, top


@cache
def _registry() -> "UnitRegistry":
    from pint import UnitRegistry

    registry: UnitRegistry = UnitRegistry(on_redefinition="ignore")
    registry.define("working_day = [working_time]")
    registry.define("jin = 500 g")
    registry.define("mu = hectare / 15")
    return registry
