"""Gives reprints of one story one origin.

A bottom-k MinHash finds a few candidates through an index, and the texts themselves confirm them.
"""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select, update

from sourcebook.catalog import upsert
from sourcebook.catalog.tables.library import sightings, unrated, versions
from sourcebook.catalog.tables.provenance import marks, sketches
from sourcebook.provenance.cues import CUES
from sourcebook.records.base import derive_id
from sourcebook.text.sentences import split_sentences

SHINGLE = 4  # Tokens: words, numbers or Chinese characters.
MARKS = 20  # A copy of a quarter of a text shares one of these 997 times in 1,000.
LEAD, LEAD_MARKS = 80, 6  # A copy that is cut far shorter keeps the opening, which has marks of its own.
CROWD = 16  # A mark that this many versions hold is boilerplate, and takes no more.
SAMPLE = 256  # Hashes kept, to dismiss most candidates without loading their text.
CANDIDATES = 6
CONTAINED = 0.6  # Of the shorter text: the rest may be a reprint's own header and footer.
FAITHFUL = 0.8  # Of the shorter text between those two: one edited word in twenty.
LEAST_SHARED = 10  # Shingles; fewer are a stock phrase.
SAME_SENTENCE = 0.6  # Share of the shorter sentence's tokens.
SHORTEST_SENTENCE = 3  # Tokens besides numbers and dates; fewer are a dateline.

_TOKEN = re.compile(r"[\u3400-\u9fff]|\d+(?:\.\d+)?|[^\W\d_\u3400-\u9fff]+(?:['’]t\b)?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_MIX = np.uint64(0x9E3779B97F4A7C15)

Hashes = NDArray[np.int64]


@dataclass(frozen=True)
class Sketch:
    shingles: Hashes
    """In the order of the text."""
    sample: Hashes
    marks: list[int]


def sketch(text: str) -> Sketch:
    tokens = _tokens(text) or [text]
    codes = {token: zlib.crc32(token.encode()) for token in set(tokens)}
    values = np.array([codes[token] for token in tokens] + [0] * (SHINGLE - len(tokens)), dtype=np.uint64)
    mixed = np.zeros(len(values) - SHINGLE + 1, dtype=np.uint64)
    for shift in range(SHINGLE):
        mixed = (mixed + values[shift : shift + len(mixed)]) * _MIX
    shingles = (mixed >> np.uint64(1)).astype(np.int64)
    sample = np.unique(shingles)[:SAMPLE]
    lowest = np.union1d(sample[:MARKS], np.unique(shingles[:LEAD])[:LEAD_MARKS])
    return Sketch(shingles, sample, lowest.tolist())


def place(connection: Connection, version: str, key: str, text: str, sketch: Sketch) -> str:
    """The origin of a new version, which is also filed so that later copies find it."""
    holders = connection.execute(select(marks).where(marks.c.mark.in_(sketch.marks))).all()
    candidates = [name for name, _ in Counter(row.version for row in holders).most_common(CANDIDATES)]
    copied = _copied(connection, candidates, text, sketch) if candidates else {}
    origin = next(iter(copied), None) or derive_id("origin", key, version)
    for other in list(copied)[1:]:
        if _overlap_and_agree(copied[origin], copied[other]):
            _merge(connection, other, origin)
    crowd = Counter(row.mark for row in holders)
    row = {"version": version, "origin": origin, "sample": sketch.sample.astype("<i8").tobytes()}
    upsert(connection, sketches, [row])
    upsert(connection, marks, [{"mark": mark, "version": version} for mark in sketch.marks if crowd[mark] < CROWD])
    return origin


def _copied(connection: Connection, candidates: list[str], text: str, own: Sketch) -> dict[str, str]:
    """The origins that this text is a copy of, likeliest first, each with one of its texts."""
    filed = {row.version: row for row in connection.execute(select(sketches).where(sketches.c.version.in_(candidates)))}
    copied: dict[str, str] = {}
    rivals = set()
    for row in (filed[version] for version in candidates):
        if _containment(own.sample, np.frombuffer(row.sample, dtype="<i8")) < CONTAINED / 2:  # Samples err.
            continue
        other = connection.execute(select(versions.c.text).where(versions.c.id == row.version)).scalar_one()
        if other != text and differ_in_fact(text, other):
            rivals.add(row.origin)
        elif _contains(own.shingles, sketch(other).shingles):
            copied.setdefault(row.origin, other)
    return {origin: other for origin, other in copied.items() if origin not in rivals or other == text}


def shared_wording(first: bytes, second: bytes) -> float:
    """How much of the shorter text is in the other, by their stored samples."""
    return _containment(np.frombuffer(first, dtype="<i8"), np.frombuffer(second, dtype="<i8"))


def _containment(a: Hashes, b: Hashes) -> float:
    """Estimated from the range of hashes that both samples cover."""
    limit = min((sample[-1] for sample in (a, b) if len(sample) == SAMPLE), default=np.iinfo(np.int64).max)
    a, b = a[a <= limit], b[b <= limit]
    return len(np.intersect1d(a, b, assume_unique=True)) / max(min(len(a), len(b)), 1)


def _contains(a: Hashes, b: Hashes) -> bool:
    shorter, longer = sorted((a, b), key=len)
    shared = np.flatnonzero(np.isin(shorter, longer))
    if len(shared) < LEAST_SHARED:
        return np.array_equal(a, b)
    return len(shared) >= max(CONTAINED * len(shorter), FAITHFUL * (shared[-1] - shared[0] + 1))


def _overlap_and_agree(a: str, b: str) -> bool:
    """Whether two texts that a third one copies are one story, not two rivals or two items of a digest."""
    return len(np.intersect1d(sketch(a).shingles, sketch(b).shingles)) >= LEAST_SHARED and not differ_in_fact(a, b)


def _merge(connection: Connection, origin: str, into: str) -> None:
    keys = select(versions.c.key).join(sightings).where(sightings.c.origin == origin).distinct()
    upsert(connection, unrated, [{"key": key} for key in connection.scalars(keys)])
    for table in (sketches, sightings):
        connection.execute(update(table).where(table.c.origin == origin).values(origin=into))


def differ_in_fact(a: str, b: str) -> bool:
    """Whether some sentence stands in both with another number, date or negation."""
    ours, theirs = ({tuple(_tokens(text[start:end])) for start, end in split_sentences(text)} for text in (a, b))
    others = sorted(theirs - ours)
    holding = defaultdict(list)
    for number, sentence in enumerate(others):
        for pair in set(pairwise(sentence)):
            holding[pair].append(number)
    for sentence in ours - theirs:
        votes = Counter(chain.from_iterable(holding[pair][:CROWD] for pair in pairwise(sentence)))
        if votes and _contradicts(sentence, others[votes.most_common(1)[0][0]]):
            return True
    return False


def _contradicts(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    edits = SequenceMatcher(None, a, b).get_opcodes()
    shared = [token for kind, i, j, _, _ in edits if kind == "equal" for token in a[i:j]]
    if len(shared) < SAME_SENTENCE * min(len(a), len(b)) or len(shared) - len(_facts(shared)) < SHORTEST_SENTENCE:
        return False
    # More than a word or two at either end is a byline or a cut, not an edit.
    inner = [
        (a[i:j], b[k:m])
        for place, (kind, i, j, k, m) in enumerate(edits)
        if 0 < place < len(edits) - 1 or (max(j - i, m - k) < SHINGLE and (kind == "replace" or place == 0))
    ]
    return any(_facts(ours) != _facts(theirs) for ours, theirs in inner)


def _facts(tokens: list[str] | tuple[str, ...]) -> list[str]:
    return [token for token in tokens if CUES["fact"].fullmatch(token)]


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_THOUSANDS.sub("", unicodedata.normalize("NFKC", text).casefold()))
