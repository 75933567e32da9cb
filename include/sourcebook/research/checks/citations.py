"""What a statement of a draft cites and quotes."""

import re

from sourcebook.provenance.clauses import clauses_named
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.records.parsed import ParsedDocument
from sourcebook.research.checks.cues import cue
from sourcebook.research.checks.grounds import plain
from sourcebook.text.tokens import WORD, content_words, normalise
from sourcebook.text.vocabulary import weight

_QUOTED = re.compile(r'“([^“”]+)”|"([^"]+)"|「([^「」]+)」')
_LEFT_OUT = re.compile(r"…+|\. ?\. ?\.|\[[^\]]*\]")
_SHORTEST_QUOTATION = 7  # In weight: under four words, quotation marks set off a term.
_MARKS = re.compile(r"\[\^?\d+(?:[,–-] ?\d+)*\]")
_BRACKETED = re.compile(r" ?[(（\[][^()（）\[\]]*[)）\]]")


def substance(statement: str) -> str:
    """What it says, without where it says that this stands. The judge checks that part."""
    said = _BRACKETED.sub(lambda aside: "" if _only_cites(aside[0]) else aside[0], _MARKS.sub("", plain(statement)))
    found = cue("attribution").search(said.rstrip(".。"))
    if found and _cites(found[found.lastindex or 0]):
        said = said[: found.start()] + said[found.end() :]
    elif found := cue("pointer").match(said):
        said = said[found.end() :] if _cites(found[0]) else said
    return said[:1].upper() + said[1:]


def quotations(statement: str) -> list[str]:
    quoted = (found[found.lastindex or 0] for found in _QUOTED.finditer(statement))
    return [words for words in quoted if sum(map(weight, content_words(words))) >= _SHORTEST_QUOTATION]


def stands_in(quotation: str, text: str) -> bool:
    """Word for word, whatever the layout and punctuation. Dots and square brackets stand for words left out."""
    source, at = _words(text), 0
    for part in filter(str.strip, map(_words, _LEFT_OUT.split(quotation))):
        if (at := source.find(part, at)) < 0:
            return False
    return True


def clause_of(document: ParsedDocument, offset: int) -> str | None:
    """The number of the clause that holds this place."""
    section = next((each for each in document.sections if each.start <= offset < each.end), None)
    if section is None or not section.clause:
        return None
    return next(iter(clauses_named(section.clause) or clauses_named(f"§{section.clause}")), None)


def _words(text: str) -> str:
    """With a space on each side of each word and each Chinese character."""
    return " {} ".format(
        " ".join(" ".join(run) if "一" <= run[0] <= "鿿" else run for run in WORD.findall(normalise(text)))
    )


def _cites(text: str) -> bool:
    return bool(find_identifiers(text) or clauses_named(text) or cue("title").search(text) or cue("law").search(text))


def _only_cites(aside: str) -> bool:
    rest = aside
    for mention in reversed(find_identifiers(aside)):
        rest = rest[: mention.start] + rest[mention.end :]
    rest = cue("citing").sub("", cue("title").sub("", rest))
    return _cites(aside) and not re.search(r"[^\W\d_]", rest)
