"""Whether the short answer says only what its claims and quotes say."""

import re
from collections.abc import Sequence
from itertools import chain

from sourcebook.models.entailment import entail
from sourcebook.records.answers import Quote
from sourcebook.records.reasons import Reason, because
from sourcebook.research.checks import figures, modality, names, negation
from sourcebook.research.checks.claims import ALTERED, MISPLACED, UNFOUNDED, faults
from sourcebook.research.checks.cues import cue
from sourcebook.research.checks.grounds import Grounds, bare, grounds_of, plain
from sourcebook.research.checks.polarity import runs_against
from sourcebook.settings import Settings
from sourcebook.text.quantities import find_quantities
from sourcebook.text.tokens import content_words
from sourcebook.text.vocabulary import vocabulary

# An answer is a fragment, which the entailment models judge badly. They are asked only when many of its words are new.
_OWN_WORDS, _ENTAILED = 0.6, 0.3

_IN_PLACE = tuple(
    each for each in ALTERED + MISPLACED if each[1] not in (negation.dropped_negation, modality.dropped_possibility)
)


def answer_fault(
    settings: Settings,
    question: str,
    answer: str,
    claims: Sequence[str],
    quotes: Sequence[Quote],
    computed: Sequence[str] = (),
) -> Reason | None:
    """The first check that it fails, given that `claims` have passed theirs."""
    question, answer = plain(question), plain(answer)
    if not quotes or not bare(answer):
        return because("fault_answer", words="")
    quoted = grounds_of(quotes, computed)
    claimed = quoted._replace(statements=tuple(map(plain, claims)) or quoted.statements)
    if not claims and _is_copied(answer, quoted) and not cue("verdict").match(answer):
        cut = negation.cut_negation(answer, quoted) if not negation.has_denial(question) else None
        return because("fault_negation", words=cut) if cut else None
    if verdict := cue("verdict").match(answer):
        if runs_against(settings, question, bool(cue("yes").match(answer)), claimed):
            return because("fault_polarity", words=verdict[0])
        answer = re.sub(r"^\W+", "", answer[verdict.end() :])
    return _wording_fault(settings, question, answer, claimed, quoted) if answer else None


def _is_copied(answer: str, quoted: Grounds) -> bool:
    """In whole words and figures: "legal" does not stand in "illegal", nor "五万" in "十五万"."""
    words = re.escape(bare(answer))
    whole = re.search(rf"(?<![a-z\d]){words}(?![a-z\d])" if answer.isascii() else words, quoted.text.casefold())
    return bool(whole) and not figures.unfounded_figure(answer, quoted)


def _wording_fault(settings: Settings, question: str, answer: str, claimed: Grounds, quoted: Grounds) -> Reason | None:
    said = quoted._replace(statements=tuple(dict.fromkeys((*claimed.statements, *quoted.statements))))
    known = said._replace(heading=f"{said.heading}\n{question}")
    if fault := next(chain(faults(answer, known, UNFOUNDED), faults(answer, said, _IN_PLACE)), None):
        return fault
    # "What is not allowed?" is rightly answered without the "not".
    if not negation.has_denial(question) and (words := negation.dropped_negation(answer, claimed)):
        return because("fault_negation", words=words)
    if words := _other_figure(question, answer, claimed) or _other_name(question, answer, claimed):
        return because("fault_answer", words=words)
    return None if _is_borne_out(settings, answer, known, claimed) else because("fault_answer", words="")


def _other_figure(question: str, answer: str, claimed: Grounds) -> str | None:
    """Its figure, where it has none of those that the claims give."""
    given = find_quantities("\n".join((claimed.text, *claimed.computed)))
    ours = find_quantities(answer)
    asked = find_quantities(question)
    new = [figure for figure in ours if not any(figures.says(figure, other, claimed) for other in asked)] or ours
    if any(figures.says(figure, other, claimed) for figure in new for other in given):
        return None
    return next((figure.text for figure in new if any(figure.kind == other.kind for other in given)), None)


def _other_name(question: str, answer: str, claimed: Grounds) -> str | None:
    """Its name, where the claims give another and never this one."""
    ours = names.mentions(answer)
    is_named = sum(len(mention.text) for mention in ours) * 2 >= len(answer)
    given = (m for m in names.mentions(claimed.text) if not vocabulary(f"{answer} {claimed.heading}").has(m.text))
    if not is_named or all(vocabulary(question).has(mention.text) for mention in given):
        return None
    return next((m.text for m in ours if vocabulary(claimed.text).coverage(content_words(m.text)) < 0.5), None)


def _is_borne_out(settings: Settings, answer: str, known: Grounds, claimed: Grounds) -> bool:
    words = content_words(figures.without_figures(answer))
    if len(words) < 2 and find_quantities(answer):
        return True
    if vocabulary(known.everything).coverage(words) >= _OWN_WORDS:
        return True
    return entail(settings, [(" ".join(claimed.statements), answer)])[0].entails >= _ENTAILED
