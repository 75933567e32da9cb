"""The last check: whether the entailment model finds that the claim follows from its quotes."""

import re
from collections.abc import Iterator

from sourcebook.models.entailment import entail
from sourcebook.research.checks.alignment import wording
from sourcebook.research.checks.cues import cue
from sourcebook.research.checks.grounds import Grounds
from sourcebook.settings import Settings
from sourcebook.text.tokens import content_words
from sourcebook.text.vocabulary import vocabulary

_ENTAILED = 0.5
_CONTRADICTED = 0.5
# With this share of its words in the quotes, a claim adds nothing, and only a contradiction removes it.
# The models doubt long lists and table rows that are copied faithfully.
_COPIED = 0.9
_SOURCE_NAMED = 0.5  # The share of its words that the heading holds, when "X says" names the source itself.
_STATEMENT_BREAK = re.compile(r"(?<=[a-z\d)%]{2}\.)\s+(?=[A-Z])|(?<=。)")


def unentailed(settings: Settings, claim: str, grounds: Grounds) -> str | None:
    """The first sentence of the claim that does not follow."""
    for sentence in filter(str.strip, _STATEMENT_BREAK.split(claim)):
        if not _follows(settings, unattributed(sentence, grounds), grounds):
            return sentence
    return None


def unattributed(claim: str, grounds: Grounds) -> str:
    """Without an "according to" that names the source: the quote itself never says so."""
    found = cue("attribution").search(claim.rstrip(".。"))
    if found and vocabulary(grounds.heading).coverage(content_words(found[found.lastindex or 0])) >= _SOURCE_NAMED:
        rest = claim[: found.start()] + claim[found.end() :]
        return rest[:1].upper() + rest[1:]
    return claim


def _follows(settings: Settings, claim: str, grounds: Grounds) -> bool:
    is_copied = vocabulary(grounds.everything).coverage(content_words(claim)) >= _COPIED
    for premise in _premises(claim, grounds):
        (judged,) = entail(settings, [(premise, claim)])
        if judged.entails >= _ENTAILED or (is_copied and judged.contradicts < _CONTRADICTED):
            return True
    return False


def _premises(claim: str, grounds: Grounds) -> Iterator[str]:
    body = " ".join([*grounds.statements, *(f"The result is {result}." for result in grounds.computed)])
    yield body
    if grounds.heading:
        yield f"{grounds.heading}: {body}"
    if len(grounds.statements) > 1:
        keys = wording(claim).keys()
        yield max(grounds.statements, key=lambda statement: len(keys & wording(statement).keys()))
