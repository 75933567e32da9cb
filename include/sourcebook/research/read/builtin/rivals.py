"""Other answers than the likeliest: which of them must be weighed, and which leave it in doubt."""

from collections.abc import Sequence
from datetime import date

from sourcebook.research.read.builtin.candidates import Candidate
from sourcebook.research.read.builtin.confidence import SURE
from sourcebook.research.read.builtin.cutting import is_news
from sourcebook.research.read.builtin.question import QUANTITIES, Question
from sourcebook.research.read.builtin.ranking import are_alike
from sourcebook.research.read.builtin.scope import can_answer, days_of, describe, differ_in_scope
from sourcebook.research.wording import CUES, POLAR
from sourcebook.text.quantities import find_quantities, is_figure, same_quantity
from sourcebook.text.tokens import content_words
from sourcebook.text.vocabulary import vocabulary

_CLOSE = 0.15  # Between the confidences of two answers that fit about equally well.
_AS_RELEVANT = 2.0  # Between the cross-encoder's logits for two sentences that do.
_FIRM = 2.0  # The entailment model's logit: about seven to one.
_SHORT = 5  # Words of an answer that names something, and explains nothing.


def rivals(question: Question, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Where there is a sure answer, the best of each other document, if it names a different one."""
    able = sorted((each for each in candidates if can_answer(question, each)), key=lambda each: -each.confidence)
    if not able or able[0].confidence < SURE:
        return []
    best = {each.sentence.source.document: each for each in reversed(able)}
    return [
        each
        for each in able[1:]
        if each is best[each.sentence.source.document]
        and each.signals.get("relevance", 0) > 0
        and not any(each.signals.get(flaw) for flaw in ("whole", "untyped", "guessed"))
        and can_disagree(question, able[0], each)
        and not says_the_same(able[0], each)
    ]


def is_firm(rival: Candidate) -> bool:
    """Where it could be put into the question, whether that plainly follows from its sentence."""
    return rival.signals.get("follows", _FIRM) >= _FIRM


def holds_up(rival: Candidate, answer: Candidate) -> bool:
    """Whether the question, with the rival put in, follows from its sentence, or as well as with the answer."""
    return rival.signals.get("follows", 0) >= min(answer.signals.get("follows", 0), 0)


def is_of_a_neighbour(question: Question, other: Candidate, answer: Candidate, candidates: Sequence[Candidate]) -> bool:
    """Where the answer's document tells the upper deck from the lower, whether `other` speaks of the wrong one."""
    ours, theirs = answer.sentence, vocabulary(other.sentence.said)
    for each in candidates:
        neighbour = each.sentence
        is_beside = neighbour.source.document is ours.source.document and neighbour is not ours
        if is_beside and each.confidence >= SURE and not says_the_same(answer, each):
            said, beside = vocabulary(ours.said), vocabulary(neighbour.said)
            asked = [word for word in question.words if said.has(word) and not beside.has(word)]
            known = vocabulary(f"{question.text} {ours.said} {each.answer}")
            instead = [word for word in content_words(neighbour.said) if not known.has(word)]
            if asked and not any(map(theirs.has, asked)) and any(map(theirs.has, instead)):
                return True
    return False


def has_two_answers(question: Question, answer: Candidate, likely: Sequence[Candidate]) -> bool:
    """Whether its document has one for each of two cases, and the question does not say which is meant."""
    if not is_news(question, answer.sentence.text.replace(answer.answer, " ")):
        return False  # It names no case, so it is the rule and the other is an exception.
    return any(
        each.sentence.source.document is answer.sentence.source.document
        and each.method == answer.method
        and each.confidence >= max(SURE, answer.confidence - _CLOSE)
        and _are_at_odds(question, answer, each)
        for each in likely
    )


def casts_doubt(question: Question, rival: Candidate, answer: Candidate) -> bool:
    """It is too unsure to be weighed, but is as much to the point, or comes later and announces a change."""
    source, own = rival.sentence.source, answer.sentence.source
    is_later = (source.passage.profile.published or date.min) > (own.passage.profile.published or date.max)
    revises = is_later and CUES["announces_change"].search(rival.sentence.text)
    is_as_relevant = rival.signals["relevance"] >= answer.signals.get("relevance", 0) - _AS_RELEVANT
    is_as_trusted = source.passage.profile.authority >= own.passage.profile.authority
    return bool(revises or is_as_relevant) and is_as_trusted and _are_at_odds(question, answer, rival)


def can_disagree(question: Question, a: Candidate, b: Candidate) -> bool:
    """Two figures or two names can. Two explanations in different words may both be true."""
    if question.wants in (*QUANTITIES, "person", "place", "yes_no") or are_alike(a.sentence, b.sentence):
        return True
    is_short = all(len(content_words(each.answer)) <= _SHORT for each in (a, b))
    return question.wants not in ("reason", "manner", "definition") and is_short


def says_the_same(a: Candidate, b: Candidate) -> bool:
    if a.sentence.source.document is b.sentence.source.document and a.sentence.span in (b.sentence.span, *b.also):
        return True
    if a.answer in POLAR or b.answer in POLAR:
        return a.answer == b.answer
    if is_figure(a.answer) and is_figure(b.answer) and same_quantity(*(find_quantities(c.answer)[0] for c in (a, b))):
        return True
    return any(all(map(vocabulary(x.answer).has, content_words(y.answer))) for x, y in ((a, b), (b, a)))


def _are_at_odds(question: Question, a: Candidate, b: Candidate) -> bool:
    return (
        a.is_current
        and b.is_current
        and can_disagree(question, a, b)
        and not says_the_same(a, b)
        and not differ_in_scope(*(describe(question, one).but(conditions=days_of(one)) for one in (a, b)))
    )
