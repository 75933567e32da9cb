"""Whether a version was in force on a day, and what had replaced or amended it by then."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from sqlalchemy import Row, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import document_profiles, load_profiles
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.restrictions import hidden_tags
from sourcebook.catalog.tables.provenance import handles, references
from sourcebook.provenance.clauses import clause_at, may_be_in_range
from sourcebook.provenance.editions import (
    Editions,
    edition_name,
    first_day,
    first_precision,
    may_have_expired,
    start_in_any_order,
    surely_begun,
)
from sourcebook.provenance.filings import ITEM, is_in_item
from sourcebook.provenance.naming import GIVEN, handles_of, has_the_say, issuer, may_change, means
from sourcebook.provenance.paragraphs import covers, is_within
from sourcebook.provenance.references import DATED, TITLE
from sourcebook.provenance.renumbering import Amendments
from sourcebook.provenance.retractions import with_retractions
from sourcebook.provenance.status import has_ended, was_adopted
from sourcebook.records.metadata import UNADOPTED
from sourcebook.records.profiles import Change, Profile, Standing, Validity


def validities(catalog: Catalog, profiles: Iterable[Profile], as_of: date) -> dict[str, Standing]:
    """Each version's standing on that day, by its id. A change by a hidden document counts, but has no name or day."""
    asked = with_retractions(catalog, list(profiles))
    seen = _standings(catalog, asked, as_of)
    if not hidden_tags(catalog):
        return seen
    with upkeep():
        return {v: whole.as_told(seen[v], v) for v, whole in _standings(catalog, asked, as_of).items()}


def _standings(catalog: Catalog, asked: list[Profile], as_of: date) -> dict[str, Standing]:
    """An amendment's own wording lapses too, when a later one changes the same clause of the same text."""
    found = {
        version: own.but(amended_by=tuple(amendments.in_first_numbering()))
        for version, own, amendments in _own_standings(catalog, asked, as_of)
    }
    for _, _, amendments in _own_standings(catalog, _amended_texts(catalog, asked), as_of):
        for history in amendments.histories():
            for first in (change for change in history if change.stated_in in found):
                if later := tuple(_overtaking(first, history)):
                    own = found[first.stated_in]
                    found[first.stated_in] = own.but(amended_by=tuple(dict.fromkeys((*own.amended_by, *later))))
    return found


def _amended_texts(catalog: Catalog, asked: list[Profile]) -> list[Profile]:
    """Those that these versions may amend."""
    versions: set[str] = set()
    for batch in batches([profile.version for profile in asked if profile.amends]):
        own = select(references.c.handle).where(references.c.version.in_(batch), references.c.relation == "amends")
        with catalog.read() as connection:
            versions.update(connection.scalars(select(handles.c.version).where(handles.c.handle.in_(own))))
    return [profile for profile in load_profiles(catalog, versions).values() if profile.current]


def _overtaking(first: Change, amendments: Iterable[Change]) -> Iterator[Change]:
    for later in (each for each in amendments if (each.since or date.min) > (first.since or date.max)):
        reached = [any(covers(ours, theirs) for ours in later.clauses) for theirs in first.clauses]
        if any(reached) or any(covers(theirs, ours) for ours in later.clauses for theirs in first.clauses):
            is_whole = all(reached) and first.doubt != "part"
            yield later.but(wording=(first.start, first.end), doubt=later.doubt or (None if is_whole else "part"))


def _own_standings(catalog: Catalog, asked: list[Profile], as_of: date) -> Iterator[tuple[str, Standing, Amendments]]:
    """By version. Each amendment still names clauses by the numbers of its own time."""
    if not asked:
        return
    said, successors = _references(catalog, asked)
    known = load_profiles(catalog, {*(row.version for row in said), *(v for held in successors.values() for v in held)})
    editions = Editions(catalog, asked)
    for profile in asked:
        own = _standing(catalog, profile, said, successors, known, editions, as_of)
        yield profile.version, own, Amendments(catalog, own.amended_by, known)


def standing_at(standing: Standing, text: str, start: int, end: int = 0) -> Standing:
    """The standing of one place in a version's text. It keeps only the amendments that concern it, which replace it."""
    if standing.validity == "superseded" and any(change.clauses for change in standing.replaced_by):
        clause = clause_at(text, start)
        if clause and all(any(f"{clause}.".startswith(f"{c}.") for c in e.clauses) for e in standing.replaced_by):
            standing = standing.but(validity="in_force", replaced_by=())  # Every replacement spares it.
    amended = sorted(_concerning(standing.amended_by, text, start, end), key=lambda change: bool(change.doubt))
    whole = [change for change in standing.claimed if change.doubt == "replacer"]
    claimed = (*whole, *_concerning((c for c in standing.claimed if c not in whole), text, start, end))
    validity = standing.validity
    if validity in ("in_force", "unknown") and (amended or claimed):
        validity = "superseded" if amended and not amended[0].doubt else "unknown"
    return standing.but(validity=validity, amended_by=tuple(amended), claimed=claimed)


def _concerning(amendments: Iterable[Change], text: str, start: int, end: int) -> Iterator[Change]:
    for change in amendments:
        if change.wording:
            yield from [change] * (change.wording[0] < max(end, start + 1) and start < change.wording[1])
            continue
        found = {
            is_in_item(name, text, start) if name.startswith(ITEM) else is_within(name, text, start, end)
            for name in change.clauses
        }
        if may_be_in_range(clause_at(text, start) or "", change.clauses):
            found.add(None)
        if True in found:
            yield change
        elif None in found or (change.doubt == "part" and not change.clauses):
            yield change.but(doubt=change.doubt or "part")


def is_later_notice(newer: Profile, older: Profile, as_of: date) -> bool:
    """Whether `newer` prevails over `older` on that day, given that the two speak of the same matter."""
    start, earlier = first_day(newer), first_day(older)
    if not (start and earlier and issuer(newer)) or issuer(newer) != issuer(older) or newer.key == older.key:
        return False
    # A journal's next paper does not revise its last, and a file that was touched later is no later notice.
    if newer.doi or newer.document.startswith("patent:") or (newer.commit and not newer.effective):
        return False
    in_force = start <= as_of <= (newer.expires or date.max) and newer.status not in UNADOPTED
    later = (start, newer.published or start) > (earlier, older.published or earlier)
    if start_in_any_order(newer, older):
        later = (newer.published or date.min) > (older.published or date.max)
    return in_force and later and may_change(newer, older)


def _references(catalog: Catalog, asked: list[Profile]) -> tuple[list[Row[Any]], dict[str, list[str]]]:
    """What may have been said of these versions or by them, and the versions that go by their successors' names."""
    said: dict[tuple[str, int], Row[Any]] = {}
    successors = defaultdict(list)
    with catalog.read() as connection:
        for batch in batches(asked, 100):
            query = select(references).where(
                references.c.handle.in_({name for profile in batch for name in handles_of(profile)})
                | (references.c.issuer.in_({issuer(p) or "" for p in batch}) & references.c.kind.in_((TITLE, DATED)))
                | references.c.version.in_([profile.version for profile in batch])
            )
            said |= {(row.version, row.number): row for row in connection.execute(query)}
        for names in batches({row.handle for row in said.values() if row.relation == "replaced_by"}):
            for name, version in connection.execute(select(handles).where(handles.c.handle.in_(names))):
                successors[name].append(version)
    return list(said.values()), successors


def _standing(
    catalog: Catalog,
    profile: Profile,
    said: list[Row[Any]],
    successors: dict[str, list[str]],
    known: dict[str, Profile],
    editions: Editions,
    as_of: date,
) -> Standing:
    changes: dict[str, list[Change]] = {"replaces": [], "amends": []}
    decisions = [(row, known[row.version]) for row in said if row.relation == "amends" and row.version in known]
    profile = _commenced(profile, decisions)
    claimed, in_doubt = [], False
    for row in said:
        if not (speaker := known.get(row.version)):
            continue
        if row.relation == "replaced_by" and row.version == profile.version:
            held = [known[v] for v in successors[row.handle] if v in known]
            held = [other for other in held if other.current and means(row.name, row.kind, profile, other)]
            adopted = [other for other in held if was_adopted(other) and not editions.kept_apart(profile, other)]
            if adopted or not held:
                changes["replaces"].append(_change(row, next(iter(adopted), None), as_of))
        elif row.relation != "replaced_by" and _binds(row, speaker, profile):
            if row.relation == "replaces" and editions.kept_apart(profile, speaker):
                continue
            counts = row.kind == GIVEN or has_the_say(speaker, profile)
            if speaker.removed_on and speaker.removed_on <= as_of:
                in_doubt |= counts and row.relation == "replaces"
            elif _still_holds(catalog, row, speaker, as_of):
                change = _change(row, speaker, as_of)
                if counts:
                    changes[row.relation].append(change)
                elif (change.since or date.min) <= as_of:
                    claimed.append(change.but(doubt="replacer" if row.relation == "replaces" else "amender"))
    stated = {change.version for change in changes["replaces"]}
    for later in editions.next_after(profile):
        if later.removed_on and later.removed_on <= as_of:
            in_doubt = True
        elif later.version not in stated:
            changes["replaces"].append(_unsaid(_commenced(later, decisions), as_of))
    replaced, amended = (
        sorted((c for c in found if (c.since or date.min) <= as_of), key=lambda c: c.since or date.min, reverse=True)
        for found in changes.values()
    )
    replaced = list({change.name: change for change in sorted(replaced, key=lambda c: c.end > 0)}.values())
    if profile.applies_until and profile.applies_until <= as_of:
        newer = [other for other in document_profiles(catalog, profile.key) if other.applies_on(as_of)]
        replaced += (
            Change(name=_name(p), version=p.version, since=p.applies_from, stated_in=p.version, start=0, end=0)
            for p in newer[:1]
        )
    replaced.sort(key=lambda change: bool(change.doubt))
    is_replaced = any(not change.doubt for change in replaced)
    validity = _validity(profile, as_of, replaced=is_replaced, replaced_later=bool(changes["replaces"]))
    in_doubt |= bool(replaced) or any(change.doubt == "replacer" for change in claimed)
    return Standing(
        validity="unknown" if in_doubt and validity == "in_force" else validity,
        retracted=profile.status == "retracted",
        replaced_by=tuple(replaced),
        amended_by=tuple(amended),
        claimed=tuple(claimed),
        effective=profile.effective,
    )


def _commenced(profile: Profile, decisions: list[tuple[Row[Any], Profile]]) -> Profile:
    """An amended text that gives no first day takes that of the decision which amended it, if the library has it."""
    if profile.effective or not (profile.work and profile.work.amended):
        return profile
    for row, decision in decisions:
        made_it = decision.published == profile.published and means(row.name, row.kind, decision, profile)
        if made_it and decision.effective and was_adopted(decision) and may_change(decision, profile):
            first = max(decision.effective, profile.applies_from or date.min)
            return profile.but(
                effective=decision.effective, effective_precision=decision.effective_precision, applies_from=first
            )
    return profile


def _binds(row: Row[Any], speaker: Profile, profile: Profile) -> bool:
    if not was_adopted(speaker) or not means(row.name, row.kind, speaker, profile):
        return False
    # A text with its amendments worked in already says what they changed.
    if row.relation == "amends" and profile.work and profile.work.amended:
        pairs = ((speaker.published, profile.published), (speaker.effective, profile.effective))
        if any(made and issued and made <= issued for made, issued in pairs):
            return False
    if row.kind == GIVEN:
        return True
    # A title or a series number is used again by later editions, and by copies of the speaker itself.
    ours, theirs = speaker.published or speaker.effective, profile.published or profile.effective
    is_later = ours and theirs and theirs > ours and row.name not in profile.identifiers
    is_twin = speaker.origin == profile.origin and row.name in (*profile.replaces, *profile.amends)
    return may_change(speaker, profile) and not is_later and not is_twin


def _still_holds(catalog: Catalog, row: Row[Any], speaker: Profile, as_of: date) -> bool:
    """An amendment ends with its notice. A repeal is for good, unless a correction of the notice takes it back."""
    until = speaker.applies_until or date.max
    if until <= (speaker.applies_from or date.min):
        return False
    if row.relation == "amends":
        return as_of < until and as_of <= (speaker.expires or date.max)
    if as_of < until:
        return True
    # The same address may by now hold the next edition, or a note that this one has ended.
    newest = document_profiles(catalog, speaker.key)[-1]
    return any(getattr(newest, name) != getattr(speaker, name) for name in ("identifiers", "effective", "status"))


def _change(row: Row[Any], by: Profile | None, as_of: date) -> Change:
    return Change(
        name=edition_name(by) if by else row.name,
        version=by and by.version,
        since=row.since or (by and first_day(by)),
        precision=first_precision(by) if by and not row.since else "day",
        clauses=row.clauses,
        doubt="start" if by and not row.since and as_of < surely_begun(by) else None,
        stated_in=row.version,
        start=row.start,
        end=row.end,
    )


def _unsaid(by: Profile, as_of: date) -> Change:
    """A replacement that follows from the two documents' facts, and stands in neither text."""
    return Change(
        name=edition_name(by),
        version=by.version,
        since=first_day(by),
        precision=first_precision(by),
        doubt="start" if as_of < surely_begun(by) else None,
        stated_in=by.version,
        start=0,
        end=0,
    )


def _validity(profile: Profile, as_of: date, *, replaced: bool, replaced_later: bool) -> Validity:
    # A withdrawn proposal may name a day to start, too. Only a day on which it ended shows that it was in force.
    if profile.status in UNADOPTED and not (profile.status == "withdrawn" and has_ended(profile)):
        return "not_adopted"
    if replaced:
        return "superseded"
    if as_of < (profile.applies_from or date.min):
        return "not_yet_effective"
    if as_of > (profile.expires or date.max) or as_of >= (profile.applies_until or date.max):
        return "expired"
    # A status gives no day. It holds for any day, unless something else says when the end came.
    if profile.status in ("superseded", "repealed") and not replaced_later and not has_ended(profile):
        return "superseded" if profile.status == "superseded" else "expired"
    if profile.document.startswith("patent:") and not profile.status:
        return "unknown"  # Its text does not show whether it has lapsed or was revoked.
    if may_have_expired(profile, as_of):
        return "unknown"
    return "in_force" if (first_day(profile) or profile.status) and as_of >= surely_begun(profile) else "unknown"


def _name(profile: Profile) -> str:
    return next(iter(profile.identifiers), None) or profile.title or profile.document
