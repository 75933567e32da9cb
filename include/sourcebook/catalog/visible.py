"""Which rows of each table a reader sees, as SQL. `sight` applies it.

`:hidden` is the tags that are hidden from them, `:reader` is the login, and `real.` marks a table that is read whole.
While a tag is hidden, a table follows the documents, versions, reports, runs and sources that its columns name. One
that names none, and is not listed here, is then empty. Another person's draft is hidden at all times.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import Table

from sourcebook.records.access import WITHHELD

OPEN = {
    *("claims", "deliveries", "generations", "graph_flags", "lessons", "people", "ratings", "trials"),
    *("notion_reports", "jira_studies", "remote_items"),  # Ids, by which a sync takes back what has been restricted.
}
"""Tables that hold nothing of any document."""

NEVER = "1 = 0"


class Mask(NamedTuple):
    """What a column shows in place of its value."""

    shown: str
    unless: str = NEVER


class Rule(NamedTuple):
    rows: str
    masks: Mapping[str, Mask] = {}


def _unless_tagged(tables: str, condition: str) -> str:
    return f"NOT EXISTS (SELECT 1 FROM {tables} WHERE {condition} AND t.tag IN :hidden)"


def _untagged(key: str) -> str:
    return _unless_tagged("real.document_tags t", f"t.key = {key}")


def _document(key: str) -> str:
    """Until a document has a profile, its tags are not known."""
    return f"({key} IS NULL OR EXISTS (SELECT 1 FROM real.profiles p WHERE p.key = {key}) AND {_untagged(key)})"


def _version(id: str) -> str:
    return _unless_tagged("real.versions v, real.document_tags t", f"v.id = {id} AND t.key = v.key")


def _drew_on_nothing_hidden(run: str) -> str:
    return _unless_tagged("real.run_documents d, real.document_tags t", f"d.run = {run} AND t.key = d.key")


def _run(id: str) -> str:
    """Another's is shown only once it has published: until then, it is not known what its question is about."""
    is_own = f"EXISTS (SELECT 1 FROM real.runs o WHERE o.id = {id} AND o.reader = :reader)"
    return f"({is_own} OR EXISTS (SELECT 1 FROM real.reports r WHERE r.run = {id})) AND {_drew_on_nothing_hidden(id)}"


def _report(id: str) -> str:
    joined = f"r.id = {id} AND d.run = r.run AND t.key = d.key"
    return _unless_tagged("real.reports r, real.run_documents d, real.document_tags t", joined)


def _source(name: str) -> str:
    """A source is often named for its one file, so it also goes with the last of its documents."""
    holds = f"SELECT 1 FROM real.listings l WHERE l.source = {name}"
    shows_any = f"{name} = 'inbox' OR NOT EXISTS ({holds}) OR EXISTS ({holds} AND {_untagged('l.key')})"
    return f"({_unless_tagged('real.source_tags t', f't.source = {name}')} AND ({shows_any}))"


def _edge(edge: str) -> str:
    """A replacement that an open document speaks of takes the other document's own name, if the library has it."""
    ends = f"g.entity IN ({edge}.subject_id, {edge}.object_id) AND NOT {_version('g.version')}"
    names_a_hidden_one = f"{edge}.named AND EXISTS (SELECT 1 FROM real.graphed g WHERE {ends})"
    return f"{_version(f'{edge}.version')} AND NOT ({names_a_hidden_one})"


def _entity(id: str) -> str:
    ends = (f"SELECT 1 FROM real.edges e WHERE e.{end}_id = {id} AND {_edge('e')}" for end in ("subject", "object"))
    return " OR ".join(f"EXISTS ({end})" for end in ends)


def _watch(watch: str) -> str:
    """Another's is shown with its answer, or not at all."""
    return f"({watch}.person = :reader OR {watch}.report IS NOT NULL AND {_report(f'{watch}.report')})"


_RATED = "EXISTS (SELECT 1 FROM real.profiles p WHERE p.version = versions.id)"
_SETTLED = f"({_RATED} OR NOT EXISTS (SELECT 1 FROM real.unrated u WHERE u.key = versions.key))"
_SIGHTED = f"SELECT s.handle FROM real.term_sightings s WHERE {_version('s.version')}"
_ABOUT_NO_HIDDEN_SOURCE = _source("substr(alerts.key, length('source ') + 1)")
_ALWAYS, _WITHHELD = "1 = 1", f"'{WITHHELD}'"

_RULES = {
    "restrictions": Rule("restrictions.tag NOT IN :hidden"),
    "sources": Rule(_source("sources.name"), {"problem": Mask(_WITHHELD, "problem IS NULL")}),
    "documents": Rule(_document("documents.key")),
    "profiles": Rule(_untagged("profiles.key")),
    "versions": Rule(f"{_document('versions.key')} AND {_SETTLED}"),
    "runs": Rule(_run("runs.id")),
    "reports": Rule(_drew_on_nothing_hidden("reports.run")),
    "edges": Rule(_edge("edges")),
    "entities": Rule(_entity("entities.id")),
    "term_decisions": Rule(f"term_decisions.handle IN ({_SIGHTED}) OR {_entity('term_decisions.handle')}"),
    "watches": Rule(_watch("watches"), {"report": Mask("NULL", _report("watches.report"))}),
    "watch_changes": Rule(" AND ".join(_report(f'watch_changes."{side}"') for side in ("before", "after"))),
    "subscription_news": Rule(f"{_document('subscription_news.key')} AND {_untagged('subscription_news.mark')}"),
    "trial_questions": Rule(f"trial_questions.version IS NOT NULL AND {_version('trial_questions.version')}"),
    "embeddings": Rule(NEVER),
    **dict.fromkeys(("spellings", "hops", "unsettled"), Rule(NEVER)),
    # What is written for operators may name any file, even one whose tags were never read.
    **dict.fromkeys(("refusals", "refreshes", "crawled_pages", "inspections"), Rule(NEVER)),
    "audit_log": Rule(_ALWAYS, {"details": Mask("'{}'")}),
    "alerts": Rule(
        _ALWAYS,
        {
            "key": Mask("'source'", _ABOUT_NO_HIDDEN_SOURCE),
            "title": Mask("'A restricted source has a problem'", _ABOUT_NO_HIDDEN_SOURCE),
            "detail": Mask(_WITHHELD),
        },
    ),
}
_BY_NAME = {"version": _version, "report": _report, "run": _run}
_BY_TARGET = {"documents.key": _document, "versions.id": _version, "runs.id": _run, "sources.name": _source}


def rule_of(table: Table, *, hides_tags: bool) -> Rule | None:
    """None: the reader sees all of it."""
    if table.name in OPEN:
        return None
    drafts = list(_no_draft_of_another(table))
    if not hides_tags:
        return Rule(" AND ".join(drafts)) if drafts else None
    rule = _RULES.get(table.name) or Rule(" AND ".join(_followed(table)) or NEVER)
    return Rule(" AND ".join((f"({rule.rows})", *drafts)), rule.masks)


def has_rule(table: Table) -> bool:
    return table.name in OPEN or table.name in _RULES or any(_followed(table))


def _no_draft_of_another(table: Table) -> Iterator[str]:
    """A draft that came with no login, as from the command line, is shown to those who operate the server."""
    is_another_s = "(p.author = :reader OR :operates AND COALESCE(p.author, '') = '') IS NOT TRUE"
    if table.name == "runs" or "run" in table.c:
        run = "runs.id" if table.name == "runs" else f"{table.name}.run"
        yield f"NOT EXISTS (SELECT 1 FROM real.private_runs p WHERE p.run = {run} AND {is_another_s})"
    elif "report" in table.c:
        joined = f"r.id = {table.name}.report AND p.run = r.run"
        yield f"NOT EXISTS (SELECT 1 FROM real.reports r, real.private_runs p WHERE {joined} AND {is_another_s})"


def _followed(table: Table) -> Iterator[str]:
    for column in table.columns:
        targets = (_BY_TARGET.get(key.target_fullname) for key in column.foreign_keys)
        if condition := _BY_NAME.get(column.name) or next(filter(None, targets), None):
            yield condition(f'{table.name}."{column.name}"')
