"""When one source is so much more to be believed that a disagreement needs no person."""

from collections.abc import Sequence

from sourcebook.records.reasons import because
from sourcebook.research.judge.agreement import Side, at_odds

STRONG = 0.6  # The standing of the press.
REVIEWED = 0.5  # That of the default tier. Two such sources at odds go to a person.
CREDIBLE = 0.3  # Under this, as social media are, a source alone settles nothing.
_CLEAR_GAP = 0.3  # More than lies between the press and a blog, less than between an authority and the press.


def outranked(side: Side, sides: Sequence[Side], named: Sequence[str]) -> Side | None:
    """The side with a note of why, where a clearly better source, or the one asked about, answers otherwise."""

    def is_named(each: Side) -> bool:
        return any(one.profile.key in named for one in each)

    rumour = max(one.standing for one in side) < CREDIBLE
    for other in sides:
        if at_odds(other, side) and is_named(other) and not is_named(side):
            note = because("not_the_named")
        elif (rumour or at_odds(other, side)) and not is_named(side) and _more_trusted(other, side):
            note = because("less_trusted", low=_trust(side), high=_trust(other))
        else:
            continue
        return [one.changed(note) for one in side]
    return None


def _more_trusted(ours: Side, theirs: Side) -> bool:
    """A clear gap in standing, which the other's being much newer does not close."""
    gap = max(one.standing for one in ours) - max(one.standing for one in theirs)
    return round(gap, 4) >= _CLEAR_GAP and _trust(ours) >= _trust(theirs)


def _trust(side: Side) -> float:
    return max(one.trust.score for one in side)
