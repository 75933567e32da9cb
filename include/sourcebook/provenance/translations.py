"""A text and its translation are one witness. They share no wording, so they are compared sentence by sentence.

That takes the embedder, so it is done only for the documents behind an answer, and only across languages.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import chain, combinations, islice

import numpy as np

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import version_text
from sourcebook.models.embedder import Embedder
from sourcebook.models.runtime import load
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.identifiers import find_identifiers, handle
from sourcebook.provenance.naming import issuer
from sourcebook.provenance.ratings import host
from sourcebook.records.profiles import Profile
from sourcebook.settings import Settings
from sourcebook.text.quantities import Quantity, find_quantities, same_quantity
from sourcebook.text.sentences import split_sentences
from sourcebook.text.tokens import content_words

_OPENING, _SENTENCES = 8000, 16  # Characters that are read, and the sentences of them that are compared.
_CLOSING = 500  # Characters at the end, where a credit may stand.
_RELATED = 0.45  # A mean cosine that only keeps out chance. It is the order of the matches that tells a translation.
_FEWEST = 3  # Sentences. Any two reports of one fact may open alike.
_MOST, _HALF = 0.75, 0.5
_MONTHS = 12


@dataclass
class _Opening:
    settings: Settings
    sentences: list[str]
    credits: list[str]

    @cached_property
    def quantities(self) -> list[list[Quantity]]:
        return [list(find_quantities(sentence)) for sentence in self.sentences]

    @cached_property
    def figures(self) -> Counter[float]:
        return Counter(each.value for each in chain(*self.quantities) if any(map(str.isdigit, each.text)))

    def lacked_by(self, other: "_Opening", sentence: int) -> list[Quantity]:
        """The figures of one of its sentences that the other text gives nowhere, in digits or in words."""
        theirs = list(chain(*other.quantities))
        currencies = {each.unit for each in theirs if each.kind == "money"}
        own = list(filter(_is_telling, self.quantities[sentence]))
        if currencies:  # A translator may add a sum in the readers' own.
            own = [each for each in own if each.kind != "money" or each.unit in currencies]
        return [a for a in own if not any(a.value == b.value or same_quantity(a, b) for b in theirs)]

    @cached_property
    def vectors(self) -> np.ndarray:
        return Embedder(load(self.settings, self.settings.models.embedder, "embedding")).embed(self.sentences)


def joint_origins(catalog: Catalog, profiles: Iterable[Profile]) -> dict[str, str]:
    """What each of their origins counts as. A translation takes that of the text that was published first."""
    held = sorted({p.version: p for p in profiles}.values(), key=lambda p: (p.published or date.max, p.version))
    joint = {profile.origin: profile.origin for profile in held}
    for a, b in combinations(held, 2) if len({profile.language for profile in held}) > 1 else ():
        if joint[a.origin] != joint[b.origin] and is_translation(catalog, a, b):
            kept, given_up = sorted((joint[a.origin], joint[b.origin]), key=list(joint).index)
            joint = {own: kept if now == given_up else now for own, now in joint.items()}
    return joint


def is_translation(catalog: Catalog, a: Profile, b: Profile) -> bool:
    """Whether either is one of the other."""
    if not (a.language and b.language) or a.language == b.language:
        return False
    is_one_house = any(ours and ours == theirs for ours, theirs in ((issuer(a), issuer(b)), (host(a.url), host(b.url))))
    for name in set(a.identifiers) & set(b.identifiers):
        if is_one_house or any(not mention.local for mention in find_identifiers(name)):
            return True
    ours, theirs = _opening(catalog, a.version), _opening(catalog, b.version)
    if not (ours.sentences and theirs.sentences):
        return False
    is_likely = is_one_house or _credits(ours, b) or _credits(theirs, a)
    wanted = _HALF if is_likely else _MOST
    fewer, shared = min(ours.figures.total(), theirs.figures.total()), (ours.figures & theirs.figures).total()
    if fewer >= _FEWEST and shared < _HALF * fewer:
        return False
    if not (is_likely or shared >= _FEWEST or min(len(ours.sentences), len(theirs.sentences)) >= _FEWEST):
        return False
    # Of the shorter: a translator may cut a text short, and may join or split its sentences.
    return _matches_in_order(ours, theirs) >= wanted * min(len(ours.sentences), len(theirs.sentences))


def _matches_in_order(ours: _Opening, theirs: _Opening) -> int:
    """The longest run of sentences that are each other's closest, and follow one another in both texts.

    Reports of one event tell it in much the same order, but each has figures of its own. As with reprints, one
    sentence that stands in both with another figure parts them.
    """
    likeness = ours.vectors @ theirs.vectors.T
    pairs = [(row, int(col)) for row, col in enumerate(likeness.argmax(axis=1)) if likeness[:, col].argmax() == row]
    ends: list[int] = []
    for row, column in pairs:
        own, other = ours.lacked_by(theirs, row), theirs.lacked_by(ours, column)
        if any(a.kind == b.kind and same_quantity(a, b) is False for a in own for b in other):
            return 0
        if not (own or other):
            place = bisect_right(ends, column)
            ends[place : place + 1] = [column]
    return len(ends) if np.mean([likeness[pair] for pair in pairs]) >= _RELATED else 0


def _is_telling(figure: Quantity) -> bool:
    """A translation may have a dateline of its own, and has words for a month or an ordinal: 7月 is July."""
    may_be_a_word = figure.kind == "number" and figure.value in range(_MONTHS + 1)
    return any(map(str.isdigit, figure.text)) and figure.kind != "date" and not may_be_a_word


def _credits(opening: _Opening, other: Profile) -> bool:
    """Whether it says that it is translated, and names the other or its publisher."""
    names = (other.publisher, other.title, other.author, host(other.url))
    return any(handle(name) in handle(line) for line in opening.credits for name in names if name)


@lru_cache(maxsize=256)  # Versions never change.
def _opening(catalog: Catalog, version: str) -> _Opening:
    text = version_text(catalog, version)
    head, tail = ([part[a:b] for a, b in split_sentences(part)] for part in (text[:_OPENING], text[-_CLOSING:]))
    credits = [sentence for sentence in (*head, *tail) if CUES["translation_credit"].search(sentence)]
    telling = (sentence for sentence in head if sentence not in credits and content_words(sentence)[1:])
    return _Opening(catalog.settings, list(islice(telling, _SENTENCES)), credits)
