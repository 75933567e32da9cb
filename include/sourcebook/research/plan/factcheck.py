"""The plan that checks a draft: each statement is a sub-question, with the documents that it cites."""

import re
from collections import defaultdict
from functools import cached_property

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import document_profiles, load_parsed, load_profiles
from sourcebook.catalog.tables.library import profiles
from sourcebook.catalog.tables.provenance import handles
from sourcebook.provenance.clauses import clauses_named
from sourcebook.provenance.identifiers import find_identifiers, handle
from sourcebook.provenance.naming import lookup
from sourcebook.records.drafts import MOST_STATEMENTS, Assertion, Manuscript
from sourcebook.records.errors import RefusedError, UsageError
from sourcebook.records.plans import Plan, SubQuestion
from sourcebook.records.reports import Request
from sourcebook.research.checks.citations import clause_of, substance
from sourcebook.research.checks.cues import cue
from sourcebook.research.plan.matrix import rows_of
from sourcebook.research.plan.statements import Statement, statements
from sourcebook.text.tokens import HAN, fold

_PASSAGES = 10


def checkable(draft: Manuscript, times: int = 1) -> list[Statement]:
    """Its statements, each of which is to be checked so many times. Refuses none, or too many."""
    found = statements(draft)
    if not found:
        raise RefusedError("The draft holds no statement to check: at most headings, questions or opinions.")
    if len(found) * times > MOST_STATEMENTS:
        mend = "choose fewer documents" if times > 1 else "check it in parts"
        raise RefusedError(
            f"The draft takes {len(found) * times:,} checks, and the limit is {MOST_STATEMENTS:,}; {mend}."
        )
    return found


def held_against(catalog: Catalog, request: Request) -> list[str]:
    """The keys of the documents that are each to meet a list of requirements."""
    if not (rows := rows_of(catalog, request)):
        raise UsageError(f"No document is in scope on {request.as_of}. Check the tags and documents that were chosen.")
    return [row.key for row in rows]


def plan_check(catalog: Catalog, request: Request) -> Plan:
    draft, library = request.checked, _Library(catalog)
    subs: list[SubQuestion] = []
    scopes = [(key,) for key in held_against(catalog, request)] if draft.use == "requirements" else [()]
    last: tuple[str, ...] = ()
    for statement in checkable(draft, len(scopes)):
        assertion, named = Assertion(start=statement.start, end=statement.end), last[:0]
        if draft.use != "requirements":  # What a requirement cites is no claim about the document that must meet it.
            cited, clauses = library.cited(statement.text), clauses_named(statement.text)
            goes_on = not cited and (clauses or cue("same_source").search(statement.text))
            named = last if goes_on else tuple(sorted({key for keys in cited.values() for key in keys}))
            last = named if cited else last
            unchecked = [name for name, keys in cited.items() if not keys]
            unchecked += (
                f"§{clause}" for clause in clauses if named and not unchecked and library.lacks(named, clause)
            )
            assertion = assertion.but(cited=tuple(cited), clauses=clauses, unchecked=tuple(unchecked))
        own = {"question": statement.text, "query": substance(statement.text) or statement.text, "named": named}
        subs += (
            SubQuestion(id="q1", kind="statement", passages=_PASSAGES, documents=scope, assertion=assertion, **own)
            for scope in scopes
        )
    return Plan(kind="factcheck", sub_questions=tuple(sub.but(id=f"q{n}") for n, sub in enumerate(subs, 1)))


class _Library:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._clauses: dict[str, set[str]] = {}

    def cited(self, text: str) -> dict[str, set[str]]:
        """Each document that it names, with the keys of the editions that the library holds."""
        laws = (name for name in cue("law").findall(fold(text)) if not cue("same_source").fullmatch(name))
        found = ((mention, self._identified(mention.name)) for mention in find_identifiers(text))
        # A mere code, such as UTF-8, is no citation unless a document goes by it.
        numbered = {mention.name: keys for mention, keys in found if keys or mention.kind != "Code"}
        return numbered | {name: self._titled(name) for name in laws}

    def lacks(self, keys: tuple[str, ...], clause: str) -> bool:
        for key in set(keys) - self._clauses.keys():
            parsed = load_parsed(self._catalog, document_profiles(self._catalog, key)[-1].version)
            self._clauses[key] = {own for section in parsed.sections if (own := clause_of(parsed, section.start))}
        return not any(f"{own}.".startswith(f"{clause}.") for key in keys for own in self._clauses[key])

    def _identified(self, name: str) -> set[str]:
        with self._catalog.read() as connection:
            versions = connection.scalars(select(handles.c.version).where(handles.c.handle == lookup(name))).all()
        return {profile.key for profile in load_profiles(self._catalog, versions).values()}

    def _titled(self, name: str) -> set[str]:
        words = name.split()  # An English name is told by its capitals, and so may take in the word before it.
        names = [name] if HAN.match(name) else [" ".join(words[at:]) for at in range(len(words) - 1)]
        return next((keys for each in names if (keys := self._titles.get(_short(each)))), set())

    @cached_property
    def _titles(self) -> dict[str, set[str]]:
        titles = defaultdict(set)
        with self._catalog.read() as connection:
            for key, title in connection.execute(select(profiles.c.key, profiles.c.title).where(profiles.c.current)):
                titles[_short(title or "")].add(key)
        return titles


def _short(title: str) -> str:
    return handle(re.sub(r"(?i)^the |中华人民共和国|[(（][^()（）]*[)）]|(?:19|20)\d\d", "", fold(title)))
