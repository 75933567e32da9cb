"""Puts together all that is said of a version: by the curator, by its metadata, by its text and by its file's name."""

import re
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from sourcebook.provenance.cues import CUES
from sourcebook.provenance.dating import read_dates
from sourcebook.provenance.facts import read_by_kind
from sourcebook.provenance.facts.file_names import date_in_name, identifier_in_name, stem_of
from sourcebook.provenance.facts.found import Fact, Front, dated_fact
from sourcebook.provenance.facts.policies import last_revised
from sourcebook.provenance.facts.works import is_standing, work_of
from sourcebook.provenance.headers import Field, header_fields, plainly_spaced
from sourcebook.provenance.identifiers import find_identifiers, handle
from sourcebook.provenance.naming import LONGEST_HANDLE
from sourcebook.provenance.references import Reference, own_identifiers, read_references
from sourcebook.provenance.status import read_status
from sourcebook.records.metadata import PRECISIONS, Metadata, Precision
from sourcebook.records.profiles import Basis, FactSource, Work
from sourcebook.text.dates import dates_in

FACTS = ("title", "author", "identifier", "published", "effective", "expires", "status", "replaces", "replaced_by")
_LONGEST_WORDS = 300


class Described(NamedTuple):
    """The parts of a profile that metadata has no place for."""

    authors: tuple[str, ...]
    identifiers: tuple[str, ...]
    precision: Precision
    effective_precision: Precision
    expires_precision: Precision
    work: Work | None
    basis: dict[str, Basis]


class _Sheet:
    """Of each fact it keeps the first that it is given."""

    def __init__(self) -> None:
        self.facts: dict[str, Fact[Any]] = {}

    def take(self, **facts: Fact[Any] | None) -> None:
        self.facts = {name: fact for name, fact in facts.items() if fact} | self.facts

    def take_all(self, said: Metadata, source: FactSource, words: str = "") -> None:
        given = {name: value for name, value in said if name in FACTS and value is not None}
        known = {name: getattr(said, field) for name, field in PRECISIONS.items()}
        self.take(**{name: Fact(value, words, source, known.get(name) or "day") for name, value in given.items()})

    def sharpen(self, name: str, day: Fact[date]) -> None:
        """A day from the text stands in for metadata's month or year, if it lies within that."""
        rough = self.facts.get(name)
        if rough and rough.source == "metadata" and day.precision == "day" and _is_within(day.value, rough):
            self.facts[name] = day

    def precision(self, name: str) -> Precision:
        return self.facts[name].precision if name in self.facts else "day"

    def over(self, other: Metadata) -> Metadata:
        return other.but(**{name: fact.value for name, fact in self.facts.items()})


def describe(
    text: str,
    layout: dict[str, Any],
    name: str,
    overrides: Metadata,
    given: Metadata,
    proposed: list[tuple[Metadata, str]],
) -> tuple[Metadata, Described, list[Reference]]:
    """`proposed` is what a language model read, each with its words. It fills only what is left open."""
    text, sheet = plainly_spaced(text), _Sheet()
    parsed = Metadata.model_validate({key: layout.get(key) for key in ("title", "published", "author", "publisher")})
    rest = overrides.over(given).over(Metadata(publisher=parsed.publisher))
    sheet.take_all(overrides, "curator")
    sheet.take_all(given, "metadata")
    front = Front(text, rest.title or parsed.title, _fields(text, layout), stem_of(name))
    kind = read_by_kind(front)
    fields = kind.fields or front.fields
    if kind.published and parsed.published and _is_within(parsed.published, kind.published):
        kind.published = None  # The parser knows the day.
    byline = Fact(", ".join(kind.authors.value), kind.authors.words) if kind.authors else None
    sheet.take(author=byline, **{n: getattr(kind, n) for n in ("title", "identifier", "published", "effective")})
    sheet.take(**{key: _from_parser(getattr(parsed, key), front) for key in ("title", "published", "author")})
    if heading := CUES["heading_line"].match(text):
        sheet.take(title=Fact(heading[0].strip(), heading[0].strip()))
    if cover := CUES["cover_title"].match(text):
        sheet.take(title=Fact("".join(cover[1].split("\n")), cover[1]))
    known = sheet.over(rest)

    numbers = (Fact(m.name, _line_with(m.name, front)) for m in own_identifiers(text, known.title, fields))
    sheet.take(identifier=next(numbers, None) or identifier_in_name(front.file))
    stated = read_references(text, known.title, fields, _own(sheet), known.published)
    if kind.fields:  # Such a header lists all that the document changes. Its prose tells of others' changes too.
        stated = _borne_out(stated, kind.fields)
    if kind.amended and kind.commenced:  # What that clause repeals ended then, and not with the last amendment.
        stated = [replace(r, since=r.since or kind.commenced) if r.relation == "replaces" else r for r in stated]
    changes_another = bool(known.replaces) or any(each.relation != "replaced_by" for each in stated)
    rough = [name for name in ("effective", "expires") if sheet.precision(name) != "day"]
    dates = read_dates(text, fields, known.but(**dict.fromkeys(rough)), changes_another=changes_another)
    if kind.amended:  # Its commencement clause is that of the first enactment.
        dates.pop("effective", None)
    for key, found in dates.items():
        sheet.sharpen(key, Fact(*found))
        sheet.take(**{key: Fact(*found)})
    if kind.effective:
        sheet.sharpen("effective", kind.effective)
    if is_standing(known.title):  # Any other page may be touched long after it was written.
        sheet.take(published=last_revised(text))
    sheet.take(published=_roughly_published(fields) or (cover and _under(cover)) or date_in_name(front.file))
    status = read_status(text, known.title, fields)
    sheet.take(status=kind.status or (Fact(*status) if status else None))

    for fact, words in proposed:
        sheet.take_all(fact, "model", words)
    own = _own(sheet)

    issuers = (field.value for field in fields if CUES["field_publisher"].fullmatch(field.name))
    publisher = next((each for each in issuers if len(each) <= LONGEST_HANDLE), None)  # A longer one is prose.
    said = sheet.over(rest).but(publisher=rest.publisher or publisher)
    described = Described(
        authors=kind.authors.value if kind.authors and sheet.facts["author"] is byline else _people(said.author),
        identifiers=tuple(own),
        precision=sheet.precision("published"),
        effective_precision=sheet.precision("effective"),
        expires_precision=sheet.precision("expires"),
        work=work_of(front, kind, said.title, next(iter(own), None)),
        basis={n: Basis(source=f.source, words=f.words[:_LONGEST_WORDS]) for n, f in sorted(sheet.facts.items())},
    )
    return said, described, stated


def _fields(text: str, layout: dict[str, Any]) -> list[Field]:
    fields = header_fields(text, layout.get("fields", {}))
    if layout.get("parser", "").startswith("html"):  # In a meta tag, `expires` speaks to caches.
        return [field for field in fields if field.end or field.name != "expires"]
    return fields


def _borne_out(stated: list[Reference], header: list[Field]) -> list[Reference]:
    lines = {field.start for field in header}
    listed = {(each.relation, each.target.name) for each in stated if each.start in lines}
    return [each for each in stated if (each.relation, each.target.name) in listed]


def _is_within(day: date, period: Fact[date]) -> bool:
    same_year = day.year == period.value.year
    return same_year and (period.precision == "year" or (period.precision, day.month) == ("month", period.value.month))


def _from_parser(value: str | date | None, front: Front) -> Fact[Any] | None:
    """A parser reads headings and header lines, and also properties and tags that are not in the text."""
    if value is None:
        return None
    if isinstance(value, date):
        named = (field for field in front.fields if value in dates_in(field.value))
    else:
        named = (field for field in front.fields if value in field.value and field.name != "margins")
    if field := next(named, None):
        return Fact(value, f"{field.name}: {field.value}", "text" if field.end else "metadata")
    return Fact(value, value) if isinstance(value, str) and value in front.text else Fact(value, "", "metadata")


def _line_with(identifier: str, front: Front) -> str:
    lines = (*(f"{f.name}: {f.value}" for f in front.fields), front.title or "", *front.text[:2000].split("\n"))
    wanted = handle(identifier.removeprefix("DOI "))
    return next((line.strip() for line in lines if wanted in handle(line)), identifier)


def _own(sheet: _Sheet) -> list[str]:
    """Its identifier, spelt as other documents' mentions of it are."""
    written = fact.value if (fact := sheet.facts.get("identifier")) else ""
    found = find_identifiers(written)
    return [found[0].name if len(found) == 1 else written] if written else []


def _roughly_published(fields: list[Field]) -> Fact[date] | None:
    """A field that gives only a month or a year."""
    dated = (
        f for f in fields if CUES["field_published"].fullmatch(f.name) and CUES["month_or_year"].fullmatch(f.value)
    )
    return next((dated_fact(field.value, f"{field.name}: {field.value}") for field in dated), None)


def _under(cover: re.Match[str]) -> Fact[date] | None:
    """The date on the line under a cover's title."""
    line = cover.string[cover.end() :].lstrip().partition("\n")[0].strip()
    return (
        dated_fact(line, line) if CUES["month_or_year"].fullmatch(line) or CUES["whole_day"].fullmatch(line) else None
    )


def _people(written: str | None) -> tuple[str, ...]:
    """`Smith, John` is one person, and `John Smith, Li Wei` are two."""
    parts = [part.strip() for part in CUES["between_people"].split(written or "")]
    split = ([piece.strip() for piece in part.split(",")] for part in parts if part)
    lists = (pieces if all(" " in p or not p.isascii() for p in pieces) else [", ".join(pieces)] for pieces in split)
    return tuple(name for names in lists for name in names if name)
