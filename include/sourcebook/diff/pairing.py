"""Finds which new clause each old one has become, by its words and its neighbours. Its number says little."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher

from sourcebook.diff.clauses import wording
from sourcebook.diff.words import essence
from sourcebook.records.diffs import Clause
from sourcebook.text.tokens import terms

Pairs = dict[int, int]
"""From a place among the old clauses to one among the new."""

# Cosines of the clauses' terms. A clause may be rewritten almost whole where it stays between the same neighbours.
_ALIKE_ANYWHERE, _ALIKE_IN_PLACE, _ALIKE_BY_NAME = 0.4, 0.2, 0.05
_BONUS = 0.15  # For the same title or number, and again for the expected place.
_NEAR = 3
_FIGURE_WEIGHT = 0.1  # A row is the same row when all its figures are new.
# A term in more clauses than this suggests no pair, and a clause has few suitors: the work stays near to linear.
_MOST_HOLDERS, _MOST_OFFERS = 200, 20


def pair(old: Sequence[Clause], new: Sequence[Clause]) -> Pairs:
    identical = _identical(old, new)
    alike = _similarities(old, new, identical)
    named = {(a, b) for a, b in alike if _name(old[a]) and _name(old[a]) == _name(new[b])}

    def ranked(near: Collection[tuple[int, int]]) -> list[tuple[int, int]]:
        merit = {both: cosine + _BONUS * ((both in named) + (both in near)) for both, cosine in alike.items()}
        return sorted(alike, key=lambda both: (-merit[both], abs(both[0] - both[1])))

    # A first pairing shows where each clause would be expected. Of two look-alikes, the one in that place then wins.
    rough = _with(identical, (both for both in ranked(()) if alike[both] >= _ALIKE_ANYWHERE))
    best = ranked(_within(_NEAR, rough, alike))
    pairs = _with(identical, (both for both in best if alike[both] >= _ALIKE_ANYWHERE))
    in_place = _within(0, pairs, alike)
    least = {both: _ALIKE_BY_NAME if both in named else _ALIKE_IN_PLACE for both in in_place}
    return _with(pairs, (both for both in best if both in least and alike[both] >= least[both]))


def _within(distance: int, pairs: Pairs, offered: Iterable[tuple[int, int]]) -> set[tuple[int, int]]:
    """Those that would cross no more than so many of the pairs that keep their order."""
    fixed = in_order(pairs)
    olds, news = sorted(fixed), sorted(fixed.values())
    return {(a, b) for a, b in offered if abs(bisect_left(olds, a) - bisect_left(news, b)) <= distance}


def in_order(pairs: Pairs) -> Pairs:
    """The most pairs that keep their order. The others have moved."""
    ends: list[int] = []
    lasts: list[int] = []
    before: dict[int, int | None] = {}
    for old, new in sorted(pairs.items()):
        length = bisect_left(ends, new)
        before[old] = lasts[length - 1] if length else None
        ends[length : length + 1], lasts[length : length + 1] = [new], [old]
    kept, at = {}, lasts[-1] if lasts else None
    while at is not None:
        kept[at], at = pairs[at], before[at]
    return kept


def _identical(old: Sequence[Clause], new: Sequence[Clause]) -> Pairs:
    """In runs first, so that one of many "Repealed." finds its own."""
    ours, theirs = ([essence(wording(clause)) for clause in side] for side in (old, new))
    runs = SequenceMatcher(None, ours, theirs).get_matching_blocks()
    pairs = {a + step: b + step for a, b, length in runs for step in range(length)}
    free: dict[str, list[int]] = defaultdict(list)
    for place in sorted(set(range(len(new))) - set(pairs.values()), reverse=True):
        free[theirs[place]].append(place)
    for place, words in enumerate(ours):
        if place not in pairs and free[words]:
            pairs[place] = free[words].pop()
    return pairs


def _similarities(old: Sequence[Clause], new: Sequence[Clause], pairs: Pairs) -> dict[tuple[int, int], float]:
    """Of the clauses that are still unpaired."""
    ours, theirs = ([set(terms(wording(clause))) for clause in side] for side in (old, new))
    holding = Counter(term for own in (*ours, *theirs) for term in own)
    # Smoothed, or in a text of two clauses the shared words would weigh nothing.
    weight = {term: math.log(1 + (len(old) + len(new) + 10) / (count + 1)) ** 2 for term, count in holding.items()}
    weight |= {term: weight[term] * _FIGURE_WEIGHT for term in weight if any(map(str.isdigit, term))}
    holders: dict[str, list[int]] = defaultdict(list)
    lengths = {}
    for place in set(range(len(new))) - set(pairs.values()):
        lengths[place] = math.sqrt(sum(weight[term] for term in theirs[place]))
        for term in theirs[place]:
            holders[term].append(place)
    found = {}
    for place in set(range(len(old))) - pairs.keys():
        shared: dict[int, float] = defaultdict(float)
        for term in sorted(ours[place]):
            for other in holders[term] if len(holders[term]) <= _MOST_HOLDERS else ():
                shared[other] += weight[term] / lengths[other]
        others = sorted(shared, key=lambda other: (-round(shared[other], 6), abs(other - place)))[:_MOST_OFFERS]
        length = math.sqrt(sum(weight[term] for term in ours[place]))
        for other in others:
            cosine = sum(weight[term] for term in ours[place] & theirs[other]) / (length * lengths[other])
            if cosine >= _ALIKE_BY_NAME and old[place].is_heading == new[other].is_heading:
                found[place, other] = round(cosine, 6)
    return dict(sorted(found.items()))


def _name(clause: Clause) -> str:
    """Its title, or failing that its number."""
    label = clause.section.rpartition(" > ")[2]
    return essence(label.removeprefix(clause.number).lstrip(". ") or label) if clause.number else ""


def _with(settled: Pairs, offered: Iterable[tuple[int, int]]) -> Pairs:
    pairs, taken = dict(settled), set(settled.values())
    for old, new in offered:
        if old not in pairs and new not in taken:
            pairs[old] = new
            taken.add(new)
    return pairs
