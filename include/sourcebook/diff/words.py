"""Marks the words that differ between two wordings of a clause, and says what kind of thing they change."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from pathlib import Path

from sourcebook.records.diffs import Concern, Words
from sourcebook.text.cues import Cues
from sourcebook.text.quantities import find_quantities
from sourcebook.text.sentences import split_sentences
from sourcebook.text.tokens import HAN, UNSPACED

_CUES = Cues(Path(__file__).with_name("wording.yaml"))

_TOKEN = re.compile(rf"[一-鿿]+|\d+(?:[.,:]\d+)*|[^\W\d{UNSPACED}]+|\s+|.")
_IDLE_SPACE = re.compile(r"(?<![A-Za-z\d])\s+|\s+(?![A-Za-z\d])")
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("“”‘’", "\"\"''")
_MOST_PAIRS = 4_000_000  # Of words in two stretches. Beyond that, they are marked as replaced whole.
_CRUMB = 2  # Characters. So little between two changes is shared by chance.


def essence(text: str) -> str:
    """Without what only typesetting changes: spacing, full-width forms and the style of quotation marks."""
    return " ".join(_IDLE_SPACE.sub("", text.translate(_PLAIN)).split())


def marked(old: str, new: str) -> tuple[Words, ...]:
    ours, theirs = _sentences(old), _sentences(new)
    steps: list[tuple[str, str]] = []
    for kind, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        before, after = "".join(ours[a:b]), "".join(theirs[c:d])
        steps += _by_words(before, after) if kind == "replace" else [(before, after)]
    words = []
    for same, run in groupby(enumerate(steps), lambda step: _stays(steps, step[0])):
        before, after = map("".join, zip(*(step for _, step in run), strict=True))
        changed = [Words(kind="removed", text=before), Words(kind="added", text=after)]
        words += [Words(kind="same", text=after)] if same else [each for each in changed if each.text]
    return tuple(words)


def concerns(old: str, new: str) -> tuple[Concern, ...]:
    """Thirty days written as 30 days is no new figure, nor is a pointer to a clause that was renumbered."""
    before, after = _stated(old), _stated(new)
    return tuple(concern for concern in before if before[concern] != after[concern])


def _stated(text: str) -> dict[Concern, list[object]]:
    forces: list[object] = [found.lastgroup for found in _CUES["duty"].finditer(text)]
    stated: dict[Concern, list[object]] = {"figure": [], "date": [], "duty": forces}
    for quantity in find_quantities(_CUES["pointer"].sub(" ", text)):
        stated["date" if quantity.kind in ("date", "time") else "figure"].append((quantity.value, quantity.unit))
    return stated


def _stays(steps: list[tuple[str, str]], at: int) -> bool:
    before, after = steps[at]
    between_changes = 0 < at < len(steps) - 1 and all(a != b for a, b in (steps[at - 1], steps[at + 1]))
    return before == after and not (between_changes and len(after.strip()) < _CRUMB and "\n" not in after)


def _sentences(text: str) -> list[str]:
    """With all that lies between them, so that they join to the text."""
    cuts = sorted({0, len(text), *(edge for span in split_sentences(text) for edge in span[:1])})
    return [text[start:end] for start, end in pairwise(cuts)]


def _by_words(old: str, new: str) -> list[tuple[str, str]]:
    ours, theirs = list(_tokens(old)), list(_tokens(new))
    if len(ours) * len(theirs) > _MOST_PAIRS:
        return [(old, new)]
    steps = SequenceMatcher(str.isspace, ours, theirs, autojunk=False).get_opcodes()
    return [("".join(ours[a:b]), "".join(theirs[c:d])) for _, a, b, c, d in steps]


def _tokens(text: str) -> Iterator[str]:
    for token in _TOKEN.findall(text):
        if HAN.match(token):
            import rjieba

            yield from rjieba.cut(token)
        else:
            yield token
