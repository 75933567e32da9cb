"""With no language model, only what is plainly several questions is split."""

import re
from itertools import pairwise, takewhile

from sourcebook.records.plans import SubQuestion
from sourcebook.research.plan.questions import about, as_question, bare, in_place_of, lacks_subject
from sourcebook.research.plan.scope import Scopes
from sourcebook.research.wording import CUES, say
from sourcebook.text.language import language_of
from sourcebook.text.names import find_names
from sourcebook.text.tokens import content_words


class BuiltinPlanner:
    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes

    def plan(self, question: str) -> list[SubQuestion]:
        if by_source := self._scopes.by_source(question):
            return by_source
        subs = _each_subject(bare(question)) or _several(bare(question)) or [_ask(1, question)]
        return [self._scopes.scoped(sub, question) for sub in subs]


def _ask(number: int, question: str, **more: object) -> SubQuestion:
    return SubQuestion.model_validate({"id": f"q{number}", "question": question, "query": question, **more})


def _each_subject(text: str) -> list[SubQuestion]:
    if (found := CUES["compared"].match(text) or CUES["contrasted"].match(text)) and not CUES["jointly"].search(text):
        subjects, metric = CUES["listing"].split(found["subjects"]), found["metric"]
        asked = [say(language_of(text), "metric_of", metric=metric, subject=subject) for subject in subjects]
        metric = metric.removeprefix("the ")
    elif found := CUES["each"].match(text):
        subjects, metric = CUES["listing"].split(found["subjects"]), found["metric"] or found["rest"]
        asked = [text.replace(found["subjects"], _in_full(subject, subjects[0])) for subject in subjects]
        asked = [as_question(re.sub("各自?|分别", "", each)) for each in asked]
    else:
        return []
    cells = enumerate(zip(subjects, asked, strict=True), 1)
    return [_ask(number, question, entity=subject, metric=metric) for number, (subject, question) in cells]


def _in_full(subject: str, first: str) -> str:
    """In "甲馆东区和西区", the second shares the first one's owner."""
    shares_ending = subject[-1:] == first[-1:]
    return first[: len(first) - len(subject)] + subject if shares_ending and len(first) > len(subject) + 1 else subject


def _several(text: str) -> list[SubQuestion]:
    first, *later = _questions_in(text)
    if not later or any(len(content_words(piece)) < 1 for piece in (first, *later)):
        return []
    subs, subject = [_ask(1, as_question(first))], _subject(first)
    for number, piece in enumerate(later, 2):
        if CUES["asks_who"].search(first) and (pointer := CUES["points_to_the_answer"].search(piece)):
            subs.append(_ask(number, in_place_of(pointer, "{q1}")))
        elif CUES["asks_what"].search(first) and CUES["pronoun_as_object"].search(piece):
            return []
        elif subject and subject not in piece and (CUES["pronoun"].search(piece) or not _subject(piece)):
            subs.append(_ask(number, about(piece, subject)))
        elif lacks_subject(piece) or CUES["pronoun"].search(piece):
            return []
        else:
            subs.append(_ask(number, as_question(piece)))
    return subs


def _questions_in(text: str) -> list[str]:
    """A piece that asks nothing belongs to the next, or to the last."""
    cuts = [0, *(place for mark in CUES["next_question"].finditer(text) for place in mark.span()), len(text)]
    pieces, start = [], 0
    for (first, last), following in zip(list(pairwise(cuts))[::2], [*cuts[2::2], len(text)], strict=True):
        if CUES["asking"].search(text[first:last]):
            pieces.append((start, last))
            start = following
    return [text[a : b if b != pieces[-1][1] else None] for a, b in pieces] or [text]


def _subject(piece: str) -> str | None:
    """Its longest name, with the noun that follows a name in English."""
    names = [name for name in find_names(piece) if name.start or not name.text.isascii()]
    if not names:
        return None
    name = max(names, key=lambda name: len(name.text))
    if not name.text.isascii():
        whole = CUES["subject"].match(piece[name.start :])
        return whole[0] if whole and "的" in piece[name.end :] else name.text
    # After "the", a name describes the next word: "the Elm bridge". After "does", all the words up to the verb.
    before, after = piece[: name.start], piece[name.end :].split()
    words = list(takewhile(lambda word: word.isalpha() and word.islower() and content_words(word), after))
    if not (words and before.lower().endswith("the ")):
        return name.text
    nouns = words[:-1] if CUES["before_subject"].search(before) else words[:1]
    return " ".join((before[-4:] + name.text, *nouns))
