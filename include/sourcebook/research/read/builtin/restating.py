"""A second opinion on the likeliest answers: put into the question, does each follow from its sentence?"""

from collections.abc import Sequence

from sourcebook.models.entailment import entail
from sourcebook.research.read.builtin.candidates import Candidate
from sourcebook.research.read.builtin.question import Question
from sourcebook.research.read.builtin.ranking import logit, shown
from sourcebook.research.read.builtin.rivals import rivals
from sourcebook.research.read.builtin.scope import can_answer
from sourcebook.research.wording import say
from sourcebook.settings import Settings

_RESTATED = 4  # Answers. Each costs a run of the entailment model.
_WORTH_IT = 0.2  # A less likely answer would not be given, whatever the model said.
_LONGEST = 60  # Characters. A longer answer is a clause, and does not fit in the place of a word.
_SUREST = 0.05  # Nearer to certainty than this, the model is right no more often.


def restate(settings: Settings, question: Question, candidates: Sequence[Candidate]) -> None:
    """Adds the signal `follows`."""
    if question.slot is None:
        return
    ordered = sorted(candidates, key=lambda each: -each.confidence)
    likely = [each for each in ordered if each.confidence >= _WORTH_IT and can_answer(question, each)]
    _restate(settings, question, likely[:_RESTATED])
    _restate(settings, question, [each for each in rivals(question, ordered) if "follows" not in each.signals])


def _restate(settings: Settings, question: Question, restated: Sequence[Candidate]) -> None:
    assert question.slot
    before, after = question.core[: question.slot[0]], question.core[question.slot[1] :].rstrip("?？")
    answers = (each.answer if len(each.answer) < _LONGEST else say(question.language, "some") for each in restated)
    pairs = [
        (shown(each.sentence), f"{before}{answer}{after}.") for each, answer in zip(restated, answers, strict=True)
    ]
    for each, odds in zip(restated, entail(settings, pairs), strict=True):
        each.signals["follows"] = logit(odds.entails, _SUREST)
