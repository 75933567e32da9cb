"""Which findings give the same answer, and which cannot both be true. A reader says only what they are about."""

from collections.abc import Iterable
from datetime import date

from sourcebook.records.verdicts import Position
from sourcebook.research.judge.witnesses import Witness
from sourcebook.research.wording import POLAR
from sourcebook.text.language import is_negated
from sourcebook.text.quantities import find_quantities, is_figure, same_quantity
from sourcebook.text.tokens import content_words, fold
from sourcebook.text.vocabulary import vocabulary

Side = list[Witness]
"""Findings that agree, the one to cite first."""

_FURTHER_ORIGIN = 0.2  # What each further origin adds to a side's strength, as a share of its own.
_TRUST_SHARE = 0.05  # Trust only breaks near-ties.
_WEIGHT_SHARE = 0.1  # So do ratings, though many people's together outweigh trust.


def difference(a: Witness, b: Witness) -> str:
    """In what their answers differ: `value`, `date`, `polarity` or `name`. Empty where they are the same."""
    first, second = a.finding.answer, b.finding.answer
    if first in POLAR or second in POLAR:
        return "" if first == second else "polarity"
    few, many = sorted((find_quantities(first), find_quantities(second)), key=len)
    if few:
        # A range, or a figure with its conversion, holds several: each of the fewer needs its match.
        if not all(any(same_quantity(one, other) for other in many) for one in few):
            return "date" if few[0].kind == "date" else "value"
        if is_figure(first) or is_figure(second):
            return ""
    if is_negated(first) != is_negated(second):
        return "polarity"
    return "" if _is_within(first, second) or _is_within(second, first) else "name"


def grouped(witnesses: Iterable[Witness]) -> list[Side]:
    """The strongest first."""
    sides: list[Side] = []
    for one in sorted(witnesses, key=_strength, reverse=True):
        # 1 May and 4 May both agree with a source that gives only the year, and not with each other.
        fitting = (
            s
            for s in sides
            if s[0].finding.matter == one.finding.matter and not any(difference(each, one) for each in s)
        )
        if side := next(fitting, None):
            side.append(one)
        else:
            sides.append([one])
    return sorted(map(_original_first, sides), key=strength, reverse=True)


def at_odds(a: Side, b: Side) -> bool:
    """Two answers from one text are a list, or the reader's doubt, and no conflict between sources."""
    ours, theirs = ({one.profile.version for one in side} for side in (a, b))
    apart = not (ours <= theirs or theirs <= ours)
    return apart and a[0].finding.matter == b[0].finding.matter and any(difference(x, y) for x in a for y in b)


def strength(side: Side) -> float:
    """Copies of one origin count once."""
    by_origin = {one.profile.origin: _strength(one) for one in sorted(side, key=_strength)}
    best, *further = sorted(by_origin.values(), reverse=True)
    return best + _FURTHER_ORIGIN * sum(further)


def position(side: Side, share: float = 1) -> Position:
    finding = side[0].finding
    return Position(
        answer=finding.answer,
        label=finding.label,
        claim=finding.claim,
        expression=finding.working,
        confidence=round(max(one.confidence for one in side) * share, 4),
        basis=tuple(each.id for each in side[0].exhibits),
        evidence=tuple(dict.fromkeys(each.id for one in side for each in one.exhibits)),
    )


def _is_within(part: str, whole: str) -> bool:
    words = content_words(part)
    return all(map(vocabulary(whole).has, words)) if words else fold(part).casefold() == fold(whole).casefold()


def _strength(one: Witness) -> float:
    return one.confidence + _TRUST_SHARE * one.trust.score + _WEIGHT_SHARE * one.exhibits[0].weight


def _original_first(side: Side) -> Side:
    """The best source leads, and of a story's copies the one that was published first."""
    best = max(side, key=lambda one: round(one.standing, 1))
    copies = [one for one in side if one.profile.origin == best.profile.origin]
    first = min(copies, key=lambda one: (one.profile.published or date.max, one is not best))
    return [first, *(one for one in side if one is not first)]
