"""Tidies a question, and tells whether it says what it is about."""

import re

from sourcebook.records.errors import UsageError
from sourcebook.records.reports import Request
from sourcebook.research.wording import CUES, say
from sourcebook.text.language import language_of
from sourcebook.text.sentences import one_line
from sourcebook.text.tokens import content_words


def bare(question: str) -> str:
    return one_line(question).strip(" ,，;；?？.。!！")


def as_question(text: str) -> str:
    text = bare(text)
    return say(language_of(text), "question", text=text[:1].upper() + text[1:])


def lacks_subject(question: str) -> bool:
    """Whether it holds only words that could be asked of anything, as "How much does it cost?" does."""
    return not content_words(CUES["generic"].sub(" ", question))


def about(question: str, subject: str) -> str:
    """The question with `subject` in the place of its pronoun, or added to it."""
    text = bare(question)
    if pronoun := CUES["pronoun"].search(text):
        return in_place_of(pronoun, subject)
    return as_question(say(language_of(question), "about", question=text, subject=subject))


def in_place_of(pronoun: re.Match[str], subject: str) -> str:
    """The question that the pronoun was found in."""
    text = pronoun.string
    ending = "'s" if CUES["owning"].match(text, pronoun.start()) else ""
    return as_question(f"{text[: pronoun.start()]}{subject}{ending}{text[pronoun.end() :]}")


def clarified(request: Request, reply: str) -> Request:
    """The request again, with the subject that the asker gave when asked for one."""
    if not bare(reply):
        raise UsageError("Say what the question is about.")
    return Request.model_validate({**dict(request), "question": about(request.question, bare(reply)), "plan": None})


def without_addresses(question: str) -> str:
    """They say where to look, and would only mislead the search and the reader."""
    from sourcebook.crawl.dynamic.named import named_in

    return without(question, named_in(question))


def without(question: str, names: list[str]) -> str:
    """With the words that lead to each name, such as "according to"."""
    shorter, before, after = question, CUES["before_address"].pattern, CUES["after_address"].pattern
    for name in names:
        shorter = re.sub(rf"{before}?\s*《?{re.escape(name)}》?\s*{after}?", " ", shorter, flags=re.IGNORECASE)
    return as_question(shorter) if names and bare(shorter) else one_line(question)
