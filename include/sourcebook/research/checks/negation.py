"""What the quotes deny, a claim may not affirm, and the reverse."""

import re
from itertools import permutations
from typing import NamedTuple

from sourcebook.research.checks.alignment import Word, Wording, blanked, counterparts, wording
from sourcebook.research.checks.cues import CUES, cue, in_whole_words
from sourcebook.research.checks.figures import bound_of
from sourcebook.research.checks.grounds import Grounds, bare
from sourcebook.text.quantities import find_quantities


class _Denial(NamedTuple):
    start: int
    end: int
    words: list[Word]


def added_negation(claim: str, grounds: Grounds) -> str | None:
    ours, theirs = wording(claim), wording(grounds.text)
    for denial in _denials(ours, "negation"):
        for word in denial.words:
            if others := counterparts(word, ours, theirs):
                if not any(_is_denied(other, theirs, word, ours) for other in others):
                    return claim[denial.start : word.end]
                break
    return None


def dropped_negation(claim: str, grounds: Grounds) -> str | None:
    ours, theirs = wording(claim), wording(grounds.text)
    used = ours.keys()
    denied = {
        word: denial
        for denial in _denials(theirs, "negation")
        for word in [word for word in denial.words if word.key in used][:1]
    }
    for word in ours.words:
        others = counterparts(word, ours, theirs)
        if not others or not all(other in denied for other in others) or _is_denied(word, ours, others[0], theirs):
            continue
        # The claim may use the word twice, and keep the "not" for the use that is meant.
        if word in counterparts(others[0], theirs, ours) and not _denies_elsewhere(word, ours):
            return grounds.text[denied[others[0]].start : others[0].end]
    return None


def opposite_word(claim: str, grounds: Grounds) -> str | None:
    """ "Rose" where the quotes have only "fell", of the same things in the same order."""
    ours, theirs = wording(claim), wording(grounds.text)
    for pair in CUES.table("opposites").items():
        for this, that in permutations(map(in_whole_words, pair)):
            if this.search(grounds.everything) or that.search(claim):
                continue
            for found in this.finditer(claim):
                if any(_stand_alike(found, ours, other, theirs) for other in that.finditer(grounds.text)):
                    return found[0]
    return None


def is_negative(text: str) -> bool:
    return bool(_denials(wording(text), "negation"))


def has_denial(text: str) -> bool:
    return bool(_denials(wording(text), "negation", "denial"))


def cut_negation(span: str, grounds: Grounds) -> str | None:
    """The "not" that stands right before or after these words, wherever the quotes have them."""
    theirs = wording(grounds.text)
    cuts = [_cut(theirs, *found.span()) for found in re.finditer(re.escape(bare(span)), grounds.text, re.IGNORECASE)]
    return cuts[0] if cuts and all(cuts) else None


def _cut(words: Wording, start: int, end: int) -> str | None:
    for found in cue("negation").finditer(words.text):
        first = words.governed(*found.span())[:1]
        is_before = found.start() < start and any(start < word.end and word.start < end for word in first)
        is_after = found.start() == end + 1 and cue("auxiliary").fullmatch(words.text[start:end].split()[-1])
        # "30 days" is a fair answer from "not over 30 days".
        is_figure = any(figure.start == 0 for figure in find_quantities(words.text[start:end]))
        if (is_before and not is_figure) or is_after:
            return found[0]
    return None


def _stand_alike(found: re.Match[str], ours: Wording, other: re.Match[str], theirs: Wording) -> bool:
    def sides(match: re.Match[str], words: Wording) -> tuple[set[str], set[str], bool]:
        start, end = words.sentence(match.start())
        denied = cue("negation").search(words.text, words.clause(match.start())[0], match.end())
        return words.keys(start, match.start()), words.keys(match.end(), end), bool(denied)

    (before, after, denied), (its_before, its_after, its_denied) = sides(found, ours), sides(other, theirs)
    kept = len(before & its_before) + len(after & its_after)
    return (
        denied == its_denied and kept > len(before & its_after - its_before) + len(after & its_before - its_after) + 1
    )


def _denials(words: Wording, *names: str) -> list[_Denial]:
    """The "not" of "not more than 30" is left out: it belongs to the figure."""
    bounds = [bound for figure in find_quantities(words.text) if (bound := bound_of(figure, words.text))]
    text = blanked(words.text, [(bound.start, bound.end) for bound in bounds])
    found = (match for name in names for match in cue(name).finditer(text))
    return [_Denial(*match.span(), words.governed(*match.span())) for match in found]


def _is_denied(word: Word, words: Wording, counterpart: Word, other: Wording) -> bool:
    """Whether its sentence has a denial that no other denial of the other text accounts for."""
    start, end = words.sentence(word.start)
    accounted = {
        denial.words[0].key
        for denial in _denials(other, "negation", "denial")
        if denial.words and counterpart not in denial.words
    }
    for denial in _denials(words, "negation", "denial"):
        opens_list = denial.start < word.start and words.text[words.clause(denial.start)[1] - 1 :][:1] in (":", "：")
        if start <= denial.start < end or opens_list:
            its_own = words.text[denial.start : denial.end]
            is_shared = not cue("negation").match(words.text, denial.start) and its_own in other.text
            if word in denial.words[:1] or not (is_shared or (denial.words and denial.words[0].key in accounted)):
                return True
    return False


def _denies_elsewhere(word: Word, words: Wording) -> bool:
    return any(other.key == word.key for denial in _denials(words, "negation") for other in denial.words[:1])
