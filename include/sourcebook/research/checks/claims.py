"""Whether a claim says only what its quotes say."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from sourcebook.records.answers import Quote
from sourcebook.records.reasons import Reason, because
from sourcebook.research.checks import figures, modality, names, negation
from sourcebook.research.checks.alignment import wording
from sourcebook.research.checks.entailed import support
from sourcebook.research.checks.grounds import Grounds, bare, grounds_of, is_chinese, plain
from sourcebook.settings import Settings
from sourcebook.text.vocabulary import vocabulary

Check = Callable[[str, Grounds], str | None]
"""Gives the words at fault."""
Checks = tuple[tuple[str, Check], ...]

UNFOUNDED: Checks = (
    ("fault_address", names.unfounded_address),
    ("fault_figure", figures.unfounded_figure),
    ("fault_name", names.unfounded_name),
)
ALTERED: Checks = (
    ("fault_figure", figures.reversed_bound),
    ("fault_figure", figures.other_time),
    ("fault_name", names.exchanged_names),
    ("fault_modality", modality.changed_force),
)
MISPLACED: Checks = (
    ("fault_figure", figures.misplaced_figure),
    ("fault_name", names.misplaced_name),
    ("fault_negation", negation.added_negation),
    ("fault_negation", negation.dropped_negation),
    ("fault_negation", negation.opposite_word),
    ("fault_modality", modality.dropped_possibility),
)
"""These go by the order of words, which a true rewording may change."""

_ENTAILED, _CONTRADICTED = 0.3, 0.5
_SURE = 0.95  # What it takes to overrule a check that goes by the order of words.
# With this share of its words in the quotes, a claim is a copy. Then the order of its words tells more than the
# entailment model, which passes a copy with one word changed, and doubts a long list or a table row that is faithful.
COPIED = 0.9
_OF_A_SUM = 0.5  # The entailment models cannot do sums, so a claim that states one need only keep to its quotes' words.


def claim_fault(settings: Settings, claim: str, quotes: Sequence[Quote], computed: Sequence[str] = ()) -> Reason | None:
    """The first check that it fails. `computed` are results that code worked out from the quotes."""
    if not quotes or not bare(claim):
        return because("fault_not_entailed", words="")
    grounds = grounds_of(quotes, computed)
    if bare(claim) in {bare(text) for text in (*(quote.text for quote in quotes), *grounds.statements)}:
        return None
    claim = plain(claim)
    if fault := next(faults(claim, grounds, UNFOUNDED + ALTERED), None):
        return fault
    suspicion, held = next(faults(claim, grounds, MISPLACED), None), grounds.holds(claim)
    if suspicion and held >= COPIED:
        return suspicion
    if not suspicion and grounds.computed and held >= _OF_A_SUM:
        return None
    judged = support(settings, claim, grounds)
    if suspicion:
        return None if judged.entails >= _SURE else suspicion
    is_borne_out = judged.contradicts < _CONTRADICTED and (judged.entails >= _ENTAILED or held == 1)
    return None if is_borne_out else because("fault_not_entailed", words="")


def faults(claim: str, grounds: Grounds, checks: Checks = UNFOUNDED + ALTERED + MISPLACED) -> Iterator[Reason]:
    """What code finds, with no model."""
    return (because(code, words=words) for code, check in checks if (words := check(claim, grounds)))


def words_at_fault(claim: str, grounds: Grounds) -> str:
    """The statement's own words that a check names or, failing that, its longest run of words that the quotes lack."""
    named = (str(fault.values["words"]) for fault in faults(claim, grounds))
    if words := next((words for words in named if words in claim), ""):
        return words
    if is_chinese(claim) != is_chinese(grounds.text):
        return ""
    runs = groupby(
        wording(claim).words, lambda word: bool(vocabulary(grounds.everything).holds(claim[word.start : word.end]))
    )
    lacking = [list(run) for is_held, run in runs if not is_held]
    return max((claim[run[0].start : run[-1].end] for run in lacking), key=len, default="")
