"""Whether a claim says only what its quotes say."""

from collections.abc import Callable, Iterator, Sequence

from sourcebook.records.answers import Quote
from sourcebook.records.reasons import Reason, because
from sourcebook.research.checks import figures, modality, names, negation
from sourcebook.research.checks.entailed import unentailed
from sourcebook.research.checks.grounds import Grounds, bare, grounds_of, plain
from sourcebook.settings import Settings

Check = Callable[[str, Grounds], str | None]
"""Gives the words at fault."""

CHECKS: tuple[tuple[str, Check], ...] = (
    ("fault_address", names.unfounded_address),
    ("fault_figure", figures.unfounded_figure),
    ("fault_name", names.unfounded_name),
    ("fault_figure", figures.misplaced_figure),
    ("fault_figure", figures.reversed_bound),
    ("fault_name", names.misplaced_name),
    ("fault_negation", negation.added_negation),
    ("fault_negation", negation.dropped_negation),
    ("fault_negation", negation.opposite_word),
    ("fault_modality", modality.changed_force),
    ("fault_modality", modality.dropped_possibility),
)


def claim_fault(settings: Settings, claim: str, quotes: Sequence[Quote], computed: Sequence[str] = ()) -> Reason | None:
    """The first check that it fails. `computed` are results that code worked out from the quotes."""
    if not quotes or not bare(claim):
        return because("fault_not_entailed", words="")
    grounds = grounds_of(quotes, computed)
    if bare(claim) in {bare(text) for text in (*(quote.text for quote in quotes), *grounds.statements)}:
        return None
    if fault := next(wording_faults(plain(claim), grounds), None):
        return fault
    return because("fault_not_entailed", words="") if unentailed(settings, plain(claim), grounds) else None


def wording_faults(claim: str, grounds: Grounds) -> Iterator[Reason]:
    """All that code finds, with no model."""
    for code, check in CHECKS:
        if words := check(claim, grounds):
            yield because(code, words=words)
