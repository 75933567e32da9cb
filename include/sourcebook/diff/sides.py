"""Finds the two texts that a person means, and compares them."""

import os
import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import document_profiles, find_document, load_capture, load_parsed, load_profiles
from sourcebook.diff.compare import Line, by_weight, side_by_side
from sourcebook.parse.formats import parser_of
from sourcebook.parse.text import read_text
from sourcebook.provenance.lineage import predecessors
from sourcebook.records.diffs import Compared, Diff
from sourcebook.records.errors import NotFoundError, RefusedError, UsageError
from sourcebook.records.parsed import ParsedDocument
from sourcebook.records.profiles import Profile
from sourcebook.settings import Settings

_NUMBERED = re.compile(r"(.+)@(\d{1,9})")


class Side(NamedTuple):
    about: Compared
    parsed: ParsedDocument


class Comparison:
    def __init__(self, old: Side, new: Side) -> None:
        self.old, self.new = old, new

    @cached_property
    def lines(self) -> list[Line]:
        return list(side_by_side(self.old.parsed, self.new.parsed))

    @cached_property
    def diff(self) -> Diff:
        changes = tuple(by_weight(self.lines))
        return Diff(old=self.old.about, new=self.new.about, changes=changes, unchanged=len(self.lines) - len(changes))


def compare(catalog: Catalog, old: str | None, new: str, *, files: bool = False) -> Comparison:
    """Each name is a version, a document, or `DOCUMENT@N` for its Nth version. With no `old`, what came before `new`.

    With `files`, a file on this machine is read as it is now, unless the library holds just that.
    """

    def side(name: str) -> Side:
        # `Path.is_file` fails on a title that is too long to be a path.
        if files and os.path.isfile(name) and not _is_stored(catalog, Path(name)):  # noqa: PTH113
            return _read(catalog.settings, Path(name))
        return _stored(catalog, _named(catalog, name))

    if old is not None:
        return Comparison(side(old), side(new))
    profile = _named(catalog, new)
    if (earlier := before(catalog, profile)) is None:
        raise UsageError(f"{new!r} has no earlier version or edition in the library. Name both texts to compare.")
    return Comparison(_stored(catalog, earlier), _stored(catalog, profile))


def before(catalog: Catalog, profile: Profile) -> Profile | None:
    """The version before it or, for a document's first, the edition that it replaced."""
    own = document_profiles(catalog, profile.key)
    place = [each.version for each in own].index(profile.version)
    return own[place - 1] if place else next(reversed(predecessors(catalog, own[-1])), None)


def _stored(catalog: Catalog, profile: Profile) -> Side:
    parsed = load_parsed(catalog, profile.version)
    # What an earlier release cut into other sections would seem changed throughout. Plain text can be read again.
    if parsed.parser.startswith("text/") and parsed.parser != parser_of("a.txt", None):
        parsed = read_text(parsed.text, parsed.file)
    about = profile.model_dump(include={"document", "title", "version"})
    return Side(Compared(**about, published=profile.published_as_given), parsed)


def _named(catalog: Catalog, name: str) -> Profile:
    if profile := load_profiles(catalog, [name]).get(name):
        return profile
    try:
        key, number = find_document(catalog, name), None
    except NotFoundError:
        if not (numbered := _NUMBERED.fullmatch(name)):
            raise
        key, number = find_document(catalog, numbered[1]), int(numbered[2])
    if not (own := document_profiles(catalog, key)):
        raise NotFoundError(f"No version of {name!r} is stored: it was purged, refused, or is still being read.")
    if number is not None and not 1 <= number <= len(own):
        raise UsageError(f"{name!r}: that document's versions are numbered from 1 to {len(own)}.")
    return own[(number or len(own)) - 1]


def _is_stored(catalog: Catalog, file: Path) -> bool:
    try:
        newest = document_profiles(catalog, find_document(catalog, str(file), exactly=True))[-1:]
    except NotFoundError:
        return False
    kept = [load_capture(catalog, profile.version)[1] for profile in newest]
    return any(len(data) == file.stat().st_size and data == file.read_bytes() for data in kept)


def _read(settings: Settings, file: Path) -> Side:
    from sourcebook.parse.sandbox import Sandbox
    from sourcebook.parse.unpack import check_size

    try:
        check_size(file.stat().st_size, settings.parsing)
        with Sandbox(settings) as sandbox:
            parsed = sandbox.parse(file.read_bytes(), str(file.absolute()), None)
    except RefusedError as error:
        raise RefusedError(f"{file} cannot be compared: {error}") from error
    return Side(Compared(document=parsed.file, title=parsed.title, version=None, published=None), parsed)
