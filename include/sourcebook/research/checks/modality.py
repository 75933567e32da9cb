"""Must, should and may are three rules, and what may happen has not happened."""

from typing import NamedTuple

from sourcebook.research.checks.alignment import Word, Wording, counterparts, wording
from sourcebook.research.checks.cues import cue
from sourcebook.research.checks.figures import bound_of
from sourcebook.research.checks.grounds import Grounds
from sourcebook.text.quantities import find_quantities


class _Modal(NamedTuple):
    start: int
    end: int
    forces: frozenset[str]
    """应当 is both must and should."""


def changed_force(claim: str, grounds: Grounds) -> str | None:
    ours, theirs = wording(claim), wording(grounds.text)
    held = _modals(theirs)
    stated = _modals(ours)
    # One modal that agrees with the quotes accounts for theirs. The others may then put a condition into words.
    unaccounted = [other for other in held if not any(modal.forces & other.forces for modal in stated)]
    for modal in stated:
        rivals = _governing(modal, ours, theirs) or (held if unaccounted else [])
        if rivals and not any(modal.forces & other.forces for other in rivals) and not _is_restricted(modal, ours):
            return claim[modal.start : modal.end]
    return None


def dropped_possibility(claim: str, grounds: Grounds) -> str | None:
    ours, theirs = wording(claim), wording(grounds.text)
    if _modals(ours) or cue("hedge").search(claim):
        return None
    for found in cue("possibility").finditer(grounds.text):
        for verb in theirs.governed(*found.span())[:1]:
            if any(counterparts(word, ours, theirs) == [verb] for word in counterparts(verb, theirs, ours)):
                return grounds.text[found.start() : verb.end]
    return None


def _modals(words: Wording) -> list[_Modal]:
    found = [(match.span(), force) for force in ("must", "should", "may") for match in cue(force).finditer(words.text)]
    starts = sorted({start for (start, _), _ in found})
    return [
        _Modal(
            start,
            max(span[1] for span, _ in found if span[0] == start),
            frozenset(force for span, force in found if span[0] == start),
        )
        for start in starts
    ]


def _governing(modal: _Modal, ours: Wording, theirs: Wording) -> list[_Modal]:
    """What the quotes put before the same verb."""
    for verb in ours.governed(modal.start, modal.end):
        if others := counterparts(verb, ours, theirs):
            return [found for other in others for found in _before(other, theirs)]
    return []


def _before(word: Word, words: Wording) -> list[_Modal]:
    start, _ = words.clause(word.start)
    earlier = [modal for modal in _modals(words) if start <= modal.start < word.start]
    return earlier[-1:] if earlier and word in words.governed(earlier[-1].start, earlier[-1].end) else []


def _is_restricted(modal: _Modal, words: Wording) -> bool:
    """ "May only" and "may last up to a year" bind as "must" does."""
    start, end = words.sentence(modal.start)
    near, far = words.clause(modal.start)
    limits = (bound_of(figure, words.text) for figure in find_quantities(words.text) if near <= figure.start < far)
    return "may" in modal.forces and bool(
        cue("only").search(words.text, start, end) or any(bound and bound.side == "upper" for bound in limits)
    )
