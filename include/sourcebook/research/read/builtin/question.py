"""What a question asks for, and what it asks about."""

import re
from dataclasses import dataclass

from sourcebook.research.read.builtin.cues import cue, kinds_in
from sourcebook.text.language import language_of
from sourcebook.text.names import Designation, find_designations, find_names
from sourcebook.text.quantities import years_in
from sourcebook.text.sentences import Span, one_line, split_sentences
from sourcebook.text.tokens import HAN, content_words, fold

# The kinds of quantity that can answer each kind of question, the likeliest first.
QUANTITIES = {
    "percent": ("percent", "number"),
    "money": ("money", "number"),
    "count": ("number", "duration", "measure", "money", "percent"),
    "duration": ("duration", "measure", "number"),
    "amount": ("money", "measure", "percent", "number", "duration"),
    "time": ("time",),
    "year": ("date",),
    "date": ("date", "time", "duration"),
}


@dataclass(frozen=True)
class Question:
    text: str
    core: str
    """The sentence that asks, without those that set the scene."""
    language: str
    wants: str
    """A key of `wants` in the wording, or `thing`."""
    words: tuple[str, ...]
    """Its content words, without the words that ask."""
    names: tuple[str, ...]
    designations: tuple[Designation, ...]
    years: frozenset[int]
    slot: Span | None
    """Where the asking words stand in `core`. In Chinese that is where the answer would."""

    @property
    def is_keywords(self) -> bool:
        return self.slot is None and self.wants != "yes_no"

    @property
    def wants_several(self) -> bool:
        return bool(cue("several").search(self.core))


def analyse(question: str) -> Question:
    text = one_line(fold(question))
    sentences = [text[slice(*span)] for span in split_sentences(text)] or [text]
    core = next((sentence for sentence in reversed(sentences) if sentence.endswith(("?", "？"))), sentences[-1])
    wants = next(iter(kinds_in(core, "wants")), "thing")
    asking = None if wants == "yes_no" else cue("asking").search(core)
    told = cue("asking").sub(" ", cue("wanted_words").sub(" ", text))
    designations = tuple(found for found in find_designations(text) if found.marked)
    undesignated = re.sub("|".join(re.escape(found.text) for found in designations) or "$^", " ", text)
    return Question(
        text=text,
        core=core,
        language=language_of(text),
        wants=wants,
        words=tuple(dict.fromkeys(content_words(told))),
        names=tuple(dict.fromkeys(name for sentence in sentences for name in _names(sentence) if name in told)),
        designations=designations,
        years=frozenset(years_in(undesignated)),
        slot=asking.span() if asking else None,
    )


def _names(text: str) -> list[str]:
    if HAN.search(text):
        # The dictionary splits a name that it does not know into those that it does.
        marked = {at for name in find_names(text) if not name.text.isascii() for at in range(name.start, name.end)}
        joined = "".join(character if at in marked else " " for at, character in enumerate(text)).split()
        return [*cue("region").findall(text), *joined, *(name.text for name in find_names(text) if name.text.isascii())]
    later = re.findall("[A-Za-z]+", text)[1:]
    capitalises_anything = any(word[0].isupper() and not content_words(word.lower()) for word in later if word != "I")
    if capitalises_anything and all(word[0].isupper() for word in later if len(word) > 3):
        return []  # In Title Case, capitals mean nothing.
    names = (
        name.text.partition(" ")[2] if name.start == 0 and name.text.split()[0].istitle() else name.text
        for name in find_names(text)
    )
    return [name for name in names if name]
