"""Restricted tags, and which documents, sources and runs they reach. `sight` enforces them."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, delete, func, select

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.fetched_pages import tag_pages_of_site
from sourcebook.catalog.readers import noted, upkeep
from sourcebook.catalog.sight import sight_of
from sourcebook.catalog.tables.access import document_tags, private_runs, restrictions, run_documents, source_tags
from sourcebook.catalog.tables.library import arrivals, listings, profiles, sources, versions
from sourcebook.records.access import Reader, Restriction, TagStanding
from sourcebook.records.base import now
from sourcebook.records.errors import UsageError
from sourcebook.records.metadata import folded

_LONGEST = 200


def list_restrictions(catalog: Catalog) -> list[TagStanding]:
    held = select(func.count()).where(document_tags.c.tag == restrictions.c.tag).scalar_subquery().label("documents")
    with catalog.read() as connection:
        rows = connection.execute(select(restrictions, held).order_by(restrictions.c.tag))
        return [TagStanding.model_validate(row._asdict()) for row in rows]


def restrict(
    catalog: Catalog, tag: str, people: Iterable[str] = (), groups: Iterable[str] = (), *, local: bool | None = None
) -> None:
    """To these, in place of any before them. With none, the tag is open to all."""
    _change(catalog, tag, people=_names(people), groups=_names(groups), **({} if local is None else {"local": local}))


def keep_local(catalog: Catalog, tag: str, *, local: bool = True) -> None:
    _change(catalog, tag, local=local)


def hidden_tags(catalog: Catalog) -> tuple[str, ...]:
    """From the present reader."""
    with catalog.read() as connection:
        return sight_of(connection, catalog.reader).hidden


def any_restricted(catalog: Catalog) -> bool:
    with catalog.read() as connection:
        return bool(sight_of(connection, Reader()).hidden)


@upkeep()
def is_withheld(catalog: Catalog, run_id: str | None) -> bool:
    """Whether the run's words must be kept from where all can read: it checks a draft, or some tag is restricted."""
    with catalog.read() as connection:
        is_private = run_id and connection.scalar(select(private_runs.c.run).filter_by(run=run_id))
        return bool(is_private or sight_of(connection, Reader()).hidden)


def must_stay_local(catalog: Catalog, run_id: str | None = None, version_ids: Collection[str] = ()) -> bool:
    """Whether these versions, the run so far, or the work under way reach a tag that no hosted model may see."""
    looked_at = {*version_ids, *noted()}
    with upkeep(), catalog.read() as connection:
        if not (local := connection.scalars(select(restrictions.c.tag).where(restrictions.c.local)).all()):
            return False
        among = [select(versions.c.key).where(versions.c.id.in_(batch)) for batch in batches(looked_at)]
        among.append(select(run_documents.c.key).where(run_documents.c.run == run_id))
        marked = select(document_tags.c.key).where(document_tags.c.tag.in_(local)).limit(1)
        return any(connection.scalar(marked.where(document_tags.c.key.in_(keys))) for keys in among)


@upkeep()
def local_arrivals(connection: Connection, keys: Collection[str]) -> set[str]:
    """Those that will have a local tag. Until they are parsed, only their sources and their metadata tell of it."""
    if not (local := set(connection.scalars(select(restrictions.c.tag).where(restrictions.c.local)))):
        return set()
    marked = select(source_tags.c.source).where(source_tags.c.tag.in_(local))
    listed = select(listings.c.key).where(listings.c.key.in_(keys), listings.c.source.in_(marked))
    tagged = select(document_tags.c.key).where(document_tags.c.key.in_(keys), document_tags.c.tag.in_(local))
    given = connection.execute(select(arrivals.c.key, arrivals.c.given).where(arrivals.c.key.in_(keys)))
    said = {key for key, metadata in given if local.intersection(folded(metadata.get("tags") or ()))}
    return said.union(connection.scalars(listed), connection.scalars(tagged))


@upkeep()
def tie_run(connection: Connection, run_id: str, version_ids: Iterable[str]) -> None:
    """From now on, the run and its report are hidden from whoever may not read one of these."""
    for batch in batches(set(version_ids)):
        keys = connection.scalars(select(versions.c.key).where(versions.c.id.in_(batch)).distinct())
        upsert(connection, run_documents, [{"run": run_id, "key": key} for key in keys], keep=True)


@upkeep()
def retag(connection: Connection, keys: Iterable[str]) -> None:
    """A document has the tags of all its versions and all its sources; a curator's override lifts no source's.

    One that no source holds any longer, as after a purge, loses none.
    """
    if not (ruled := set(connection.scalars(select(restrictions.c.tag)))):
        return
    for batch in batches(keys):
        said = select(profiles.c.key, profiles.c.profile["tags"]).where(profiles.c.key.in_(batch))
        listed = select(listings.c.key).where(listings.c.key.in_(batch))
        given = listed.add_columns(source_tags.c.tag).join(source_tags, source_tags.c.source == listings.c.source)
        pairs = {(key, tag) for key, tags in connection.execute(said) for tag in ruled.intersection(folded(tags))}
        pairs.update((key, tag) for key, tag in connection.execute(given))
        connection.execute(delete(document_tags).where(document_tags.c.key.in_(listed)))
        upsert(connection, document_tags, [{"key": key, "tag": tag} for key, tag in pairs], keep=True)


@upkeep()
def retag_source(connection: Connection, name: str, tags: Collection[str]) -> None:
    retag(connection, tag_pages_of_site(connection, name, tags))
    ruled = set(connection.scalars(select(restrictions.c.tag).where(restrictions.c.tag.in_(folded(tags)))))
    if ruled != set(connection.scalars(select(source_tags.c.tag).where(source_tags.c.source == name))):
        connection.execute(delete(source_tags).where(source_tags.c.source == name))
        upsert(connection, source_tags, [{"source": name, "tag": tag} for tag in ruled])
        retag(connection, connection.scalars(select(listings.c.key).where(listings.c.source == name)).all())


def _change(catalog: Catalog, written: str, **changes: object) -> None:
    [tag] = folded(_names([written]))
    with catalog.write() as connection:
        if tag in sight_of(connection, catalog.reader).hidden:
            raise UsageError("Only those who may read a tag can change who may.")
        with upkeep():
            _store(connection, tag, changes)


def _store(connection: Connection, tag: str, changes: dict[str, object]) -> None:
    own = restrictions.c.tag == tag
    row = connection.execute(select(restrictions).where(own)).first()
    rule = (Restriction.model_validate(row._asdict()) if row else Restriction(tag=tag)).but(**changes)
    if not (rule.is_restricted or rule.local):
        connection.execute(delete(restrictions).where(own))
        return
    upsert(
        connection, restrictions, [rule.but(since=(rule.since or now()) if rule.is_restricted else None).model_dump()]
    )
    for name, definition in connection.execute(select(sources.c.name, sources.c.definition)).all():
        if tag in folded(tags := definition.get("tags", ())):
            retag_source(connection, name, tags)
    if row is None:
        retag(connection, connection.scalars(select(profiles.c.key).distinct()).all())


def _names(written: Iterable[str]) -> tuple[str, ...]:
    names = tuple(sorted({name.strip() for name in written}))
    if not all(name and name.isprintable() and len(name) <= _LONGEST for name in names):
        raise UsageError(f"A tag, a person or a group needs a name on one line, of at most {_LONGEST} characters.")
    return names
