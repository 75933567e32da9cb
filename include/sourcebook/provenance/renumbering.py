"""A later amendment names clauses by the numbers that earlier ones gave them. The stored text still has the first."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import version_text
from sourcebook.catalog.tables.provenance import references
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.filings import ITEM
from sourcebook.provenance.headers import plainly_spaced
from sourcebook.provenance.paragraphs import clause_of, parts_named
from sourcebook.records.profiles import Change, Profile
from sourcebook.text.sentences import split_sentences

_HIGHEST = 10_000  # No text has so many clauses.


class Insertion(NamedTuple):
    """Words that an amendment brings in, and their span in it."""

    clauses: tuple[str, ...]
    is_whole: bool
    """Whether they are those clauses, by their new numbers. If not, they go into or beside them, by the old."""
    start: int
    end: int
    is_quoted: bool
    """If not, it is not known where they end."""


@dataclass
class Numbering:
    """What one amendment does to the numbers of one text."""

    moved: dict[str, str] = field(default_factory=dict)
    """The old number of each new one."""
    inserted: set[str] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)
    reordered: set[str] = field(default_factory=set)
    """The clauses, by their old numbers, whose parts may have moved."""
    shifts: bool = False
    """It says that the other clauses follow suit."""
    closes_gaps: bool = False
    inserts_somewhere: bool = False
    is_unclear: bool = False
    insertions: list[Insertion] = field(default_factory=list)

    def before(self, name: str) -> list[str] | None:
        """What a clause or part may have been called. Empty for one that is new, and null where it could be any."""
        clause = clause_of(name)
        if clause in self.moved:
            head, heads = clause, [self.moved[clause]]
        elif (numbers := self._numbers_before(head := clause.partition(".")[0])) is None:
            return None
        else:
            heads = numbers
        rest = name.removeprefix(head)
        # Quoted words are found wherever they stand in the clause.
        kept = "".join(re.findall("“.+”", rest))
        return [old + (kept if old in self.reordered else rest) for old in heads]

    def _numbers_before(self, number: str) -> list[str] | None:
        if number in self.moved:
            return [self.moved[number]]
        if number in self.inserted:
            return []
        can_count = not self.inserts_somewhere and (self.moved or self.inserted or self.deleted or self.reordered)
        if self.is_unclear or (self.shifts and not can_count):
            return None
        if not number.isdecimal() or not 0 < int(number) < _HIGHEST:
            return [number]
        left = {*self.moved.values(), *(self.deleted if self.shifts or self.closes_gaps else ())}
        place = sum(str(each) not in self.moved and str(each) not in self.inserted for each in range(1, int(number)))
        counted = next(islice((str(each) for each in count(1) if str(each) not in left), place, None))
        is_vacated = number in self.moved.values()
        return [counted] if self.shifts or is_vacated else list(dict.fromkeys((counted, number)))

    def is_sure_of(self, name: str) -> bool:
        olds = self.before(name)
        is_part = clause_of(name) != name.partition("“")[0] or ("." in clause_of(name) and name not in self.moved)
        return olds is not None and len(olds) < 2 and not (is_part and self.reordered & set(map(clause_of, olds)))


class Amendments:
    """Those of one text."""

    def __init__(self, catalog: Catalog, changes: Sequence[Change], speakers: Mapping[str, Profile]) -> None:
        made = {c.stated_in: (speakers[c.stated_in].published or c.since, c.since) for c in changes}
        self._order = {version: tuple(day or date.max for day in days) for version, days in made.items()}
        self._original = _originals(catalog, sorted(self._order, key=self._order.__getitem__), changes, speakers)
        self._catalog, self._changes = catalog, [self._dated_as_first_made(change, changes) for change in changes]
        self._numberings: dict[str, Numbering] = {}

    def in_first_numbering(self) -> list[Change]:
        """Each clause under the number that it has in the text. What is not known is in doubt."""
        return self._as_numbered(self._changes)

    def histories(self) -> Iterator[list[Change]]:
        """The changes and insertions, in lists within each of which a number means one clause."""
        if len(self._order) < 2:
            return
        parts = [each for version in self._order for each in self._insertions(version, whole=False)]
        yield self._as_numbered([*self._changes, *parts])
        for version in self._order:
            if new := list(self._insertions(version, whole=True)):
                first = self._original[version]
                later = [c for c in (*self._changes, *parts) if self._made(c) > self._order[first]]
                tops = {name for each in new for name in each.clauses}
                yield new + [c for c in self._as_numbered(later, after=first) if tops & set(map(_top, c.clauses))]

    def _dated_as_first_made(self, change: Change, changes: Sequence[Change]) -> Change:
        if (first := self._original[change.stated_in]) == change.stated_in:
            return change
        same = next(each for each in changes if (each.stated_in, each.clauses) == (first, change.clauses))
        return change.but(since=same.since, precision=same.precision)

    def _made(self, change: Change) -> tuple[date, ...]:
        return self._order[self._original[change.stated_in]]

    def _as_numbered(self, changes: Sequence[Change], after: str | None = None) -> list[Change]:
        """By the numbers of the text itself, or by those that this amendment left."""
        newest_first = sorted(dict.fromkeys(self._original.values()), key=self._order.__getitem__, reverse=True)
        start, told = self._order[after] if after else (), []
        for change in changes:
            is_numbered = any(not name.startswith(ITEM) for name in change.clauses)  # A form fixes a filing's items.
            between = (each for each in newest_first if is_numbered and start < self._order[each] < self._made(change))
            told += _traced(change, list(map(self._numbering, between)))
        return told

    def _insertions(self, version: str, *, whole: bool) -> Iterator[Change]:
        like = next(change for change in reversed(self._changes) if change.stated_in == version)
        for each in self._numbering(version).insertions:
            if each.is_whole == whole:
                doubt = like.doubt if whole and each.is_quoted else "part"
                yield like.but(clauses=each.clauses, start=each.start, end=each.end, doubt=doubt)

    def _numbering(self, version: str) -> Numbering:
        if version not in self._numberings:
            places = tuple(change.start for change in self._changes if change.stated_in == version)
            self._numberings[version] = _numbering_of(self._catalog, version, places)
        return self._numberings[version]


def _originals(
    catalog: Catalog, oldest_first: list[str], amendments: Sequence[Change], speakers: Mapping[str, Profile]
) -> dict[str, str]:
    """The version that first made each one's changes. A reprint has a later date, but is no second amendment."""
    copies = Counter(speakers[version].origin for version in oldest_first)
    firsts: dict[object, str] = {}

    def says(version: str) -> object:
        if copies[origin := speakers[version].origin] == 1:
            return origin
        # Two amendments in the same stock words have one origin too.
        text, own = version_text(catalog, version), (each for each in amendments if each.stated_in == version)
        return origin, frozenset((each.clauses, "".join(text[each.start : each.end].split())) for each in own)

    return {version: firsts.setdefault(says(version), version) for version in oldest_first}


def _traced(change: Change, numberings: Sequence[Numbering]) -> list[Change]:
    names = dict.fromkeys(change.clauses, True)
    for numbering in numberings:
        olds = {name: numbering.before(name) for name in names}
        if None in olds.values():
            return [change.but(clauses=(), doubt="part")]
        is_sure = {name: names[name] and numbering.is_sure_of(name) for name in names}
        names = {old: is_sure[name] for name in sorted(names, key=is_sure.__getitem__) for old in olds[name] or ()}
    sure, doubted = (tuple(name for name in names if names[name] is wanted) for wanted in (True, False))
    found = [change.but(clauses=sure)] if sure or not doubted else []
    return [*found, change.but(clauses=doubted, doubt=change.doubt or "part")] if doubted else found


def _numbering_of(catalog: Catalog, version: str, places: tuple[int, ...]) -> Numbering:
    """One decision may amend several texts. `places` are where it speaks of the one that is meant."""
    named = select(references.c.start, references.c.handle).filter_by(version=version, relation="amends")
    with catalog.read() as connection:
        rows = connection.execute(named.order_by(references.c.start)).all()
    own, text = {row.handle for row in rows if row.start in places}, version_text(catalog, version)
    if all(row.handle in own for row in rows):
        return read_numbering(text)
    ends = [*(row.start for row in rows[1:]), len(text)]
    kept = ""
    for row, end in zip(rows, ends, strict=True):
        if row.handle in own:
            kept = kept.ljust(row.start, "\n") + text[row.start : end]  # Every offset holds.
    return read_numbering(kept)


@lru_cache(maxsize=32)
def read_numbering(amendment: str) -> Numbering:
    text, in_amendment = _without_quoted_words(plainly_spaced(amendment))
    numbering, last = Numbering(), None
    for start, end in split_sentences(text):
        sentence, place = text[start:end].replace("\n", " "), 0
        numbering.shifts |= bool(CUES["shifts_the_rest"].search(sentence))
        for piece in _pieces(sentence):
            if (verb := CUES["inserts"].search(piece)) and (named := _inserted_in(piece, last))[0]:
                place = sentence.find(verb[0], place) + len(verb[0])
                is_quoted = "“" in piece[verb.end() :] or text[end:].lstrip().startswith("“")
                closing = text.find("”", start + place) + 1 if is_quoted else 0
                span = in_amendment(start + place), in_amendment(closing or len(text))
                numbering.insertions.append(Insertion(*named, *span, is_quoted=bool(closing)))
            last = _note(numbering, piece, last)
    return numbering


def _without_quoted_words(amendment: str) -> tuple[str, Callable[[int], int]]:
    """Also where a place in that text is in the amendment. A sentence that ended within a quotation still ends."""
    text, marks = "", [(0, 0)]
    for found in CUES["quotation"].finditer(amendment):
        text += amendment[marks[-1][1] : found.start()] + "“”"
        marks.append((len(text), found.end()))
        if found[0][-2:-1] in (".", "。") and not amendment[found.end() : found.end() + 2].strip().islower():
            text += "\n\n"
            marks.append((len(text), found.end()))

    def in_amendment(place: int) -> int:
        here, there = marks[bisect_right(marks, place, key=lambda mark: mark[0]) - 1]
        return there + place - here

    return text + amendment[marks[-1][1] :], in_amendment


def _pieces(sentence: str) -> list[str]:
    """Each says one thing. What only gives the number of a new clause stays with it."""
    pieces: list[str] = []
    for piece in CUES["between_changes"].split(sentence):
        if pieces and CUES["moves"].match(piece):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def _note(numbering: Numbering, piece: str, last: str | None) -> str | None:
    """Returns the clause that is being spoken of."""
    named = parts_named(piece, last)
    clauses = [clause_of(name) for name in named]
    move = CUES["moves"].search(piece) if CUES["renumbers"].search(piece) else None
    if CUES["inserts"].search(piece):
        _note_insertion(numbering, piece, named, last)
    elif move:
        olds = parts_named(piece[: move.start()], last)
        after = piece[move.end() :]
        news = parts_named(f"§{after}" if after[:1].isdigit() else after, clause_of(olds[0]) if olds else last)
        if not all(map(_is_whole, olds)):
            numbering.reordered |= {_top(name) for name in olds}
        if olds and len(olds) == len(news):
            numbering.moved |= {new: old for old, new in zip(olds, news, strict=True) if clause_of(new) == new}
        elif olds and all(map(_is_whole, olds)):
            numbering.is_unclear = True
        clauses = [clause_of(name) for name in olds]
    elif named and CUES["merges"].search(piece):
        numbering.is_unclear |= all(map(_is_whole, named))
        numbering.reordered |= set(map(_top, named))
    elif CUES["deletes"].search(piece) and "“" not in piece:
        numbering.deleted |= _themselves(piece)
        if CUES["implies_shift"].search(piece):
            numbering.closes_gaps = True
            numbering.reordered |= {_top(name) for name in named if not _is_whole(name)}
    return clauses[-1] if clauses else last


def _note_insertion(numbering: Numbering, piece: str, named: Sequence[str], last: str | None) -> None:
    if CUES["new_part"].search(piece) or not all(map(_is_whole, named)):
        numbering.reordered |= set(map(_top, named or filter(None, [last])))
    elif CUES["new_clause"].search(piece):
        numbering.inserted |= (own := _themselves(piece))
        numbering.inserts_somewhere |= not own
        numbering.is_unclear |= not own and bool(CUES["implies_shift"].search(piece))


def _inserted_in(piece: str, last: str | None) -> tuple[tuple[str, ...], bool]:
    """The clauses that an insertion makes or adds to, and whether it makes them."""
    alone, named = Numbering(), parts_named(piece, last)
    _note_insertion(alone, piece, named, last)
    return tuple(sorted(alone.inserted or alone.reordered)), bool(alone.inserted)


def _themselves(piece: str) -> set[str]:
    """The whole clauses that it names, but for those that only show a place."""
    return set(filter(_is_whole, parts_named(CUES["beside_clause"].sub(" ", piece))))


def _is_whole(name: str) -> bool:
    return name == _top(name)


def _top(name: str) -> str:
    return clause_of(name).partition(".")[0]
