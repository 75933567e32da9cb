"""What a question asks for, and what it asks about."""

import re
from dataclasses import dataclass
from itertools import pairwise

from sourcebook.research.read.builtin.cues import cue, kind_cue, kinds_in
from sourcebook.text.language import language_of
from sourcebook.text.names import Designation, find_designations, find_names
from sourcebook.text.quantities import years_in
from sourcebook.text.sentences import Span, around, one_line, split_clauses, split_sentences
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


def analyse(question: str, sources: str = "") -> Question:
    text = one_line(fold(question))
    sentences = [text[slice(*span)] for span in split_sentences(text)] or [text]
    core = next((sentence for sentence in reversed(sentences) if sentence.endswith(("?", "？"))), sentences[-1])
    # Earlier clauses set the scene, and a later "how long" is part of what is asked about.
    by_clause = (
        cue("asking").search(core, *clause) for clause in split_clauses(core)[:: -1 if HAN.search(core) else 1]
    )
    asking = next(filter(None, by_clause), None)
    start = around(split_clauses(core), asking.span())[0] if asking else 0
    kinds = (
        kind
        for kind in kinds_in(core, "wants")
        if not asking
        or kind in ("yes_no", "choice", "reason")
        or any(
            start < found.end() and found.start() <= asking.end() for found in kind_cue("wants", kind).finditer(core)
        )
    )
    wants = next(kinds, "thing")
    told = cue("asking").sub(" ", cue("wanted_words").sub(" ", text))
    designations = tuple(found for found in find_designations(text) if found.marked)
    undesignated = re.sub("|".join(re.escape(found.text) for found in designations) or "$^", " ", text)
    return Question(
        text=text,
        core=core,
        language=language_of(text),
        wants=wants,
        words=tuple(dict.fromkeys(content_words(told))),
        names=tuple(
            dict.fromkeys(name for sentence in sentences for name in _names(sentence, sources) if name in told)
        ),
        designations=designations,
        years=frozenset(years_in(undesignated)),
        slot=asking.span() if asking and wants != "yes_no" else None,
    )


def _names(text: str, sources: str) -> list[str]:
    if HAN.search(text):
        # The dictionary splits a name that it does not know. Neighbours are one name if a source writes them so.
        found = find_names(text)
        joined = (a.text + b.text for a, b in pairwise(found) if a.end == b.start and a.text + b.text in sources)
        return [*cue("region").findall(text), *(name.text for name in found), *joined]
    later = re.findall("[A-Za-z]+", text)[1:]
    capitalises_anything = any(word[0].isupper() and not content_words(word.lower()) for word in later if word != "I")
    if capitalises_anything and all(word[0].isupper() for word in later if len(word) > 3):
        return []  # In Title Case, capitals mean nothing.
    names = (
        name.text.partition(" ")[2] if name.start == 0 and name.text.split()[0].istitle() else name.text
        for name in find_names(text)
    )
    return [name for name in names if name]
