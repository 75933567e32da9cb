"""Sends a query to a search service that the settings name."""

import io
import json
import re
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

import httpx
from filelock import FileLock

from sourcebook.crawl.dynamic.results import as_document, pick
from sourcebook.crawl.web.client import Client
from sourcebook.records.errors import SourcebookError, TransientError
from sourcebook.records.findings import Fetched
from sourcebook.settings import Settings
from sourcebook.settings.crawl import Connector
from sourcebook.text.cues import WORDING

MAX_PAGES = 5
_MAX_WORDS = 12
_UNRANKED = 25  # Results to choose from, where the service sends them in no order of merit.


def consult(settings: Settings, connector: Connector, query: str) -> list[Fetched]:
    """The service's best results. None found is an empty list; a service that fails raises, and is never that."""
    asked = connector.but(limit=max(connector.limit, _UNRANKED)) if connector.name_term else connector
    with session(settings, connector) as client:
        for wording in _wordings(connector, query):
            if found := _search(client, asked, wording):
                return _ranked(found, _words(connector, query))[: connector.limit] if connector.name_term else found
    return []


@contextmanager
def session(settings: Settings, connector: Connector) -> Iterator[Client]:
    """One at a time among the processes of a home, each keeping the pause after the one before."""
    mark = settings.home / "connectors" / connector.name
    mark.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{mark}.lock"), Client(settings.crawl, [str(connector.url)]) as client:
        pace = client.pace(str(connector.url))
        pace.delay = connector.delay
        if mark.exists():
            pace.hold(min(connector.delay, mark.stat().st_mtime + connector.delay - time.time()))
        try:
            yield client
        finally:
            mark.touch()


def request(client: Client, connector: Connector, url: str, *, is_lookup: bool = False) -> object:
    """The reply as JSON would give it, or None where the service says "not found" by a 404."""
    try:
        reply = client.get(url)
    except SourcebookError as error:
        raise TransientError(f"{connector.name} cannot be reached: {error}.") from error
    if reply.status == 404 and (is_lookup or (connector.empty_on_404 and "json" in reply.media_type)):
        return None
    throttled = reply.status == 429 or (reply.status == 406 and connector.format == "arxiv")
    if reply.status >= 500 or throttled:
        raise TransientError(f"{connector.name} is down or busy: it answered {reply.status}.")
    if reply.status != 200:
        hint = "its credentials, and that it allows JSON" if reply.status in (401, 403) else "its `url` and `params`"
        raise SourcebookError(f"{connector.name} answered {reply.status}; check {hint}.")
    try:
        return _read_arxiv(reply.body) if connector.format == "arxiv" else json.loads(reply.body)
    except (ValueError, RecursionError) as error:
        raise TransientError(f"{connector.name} sent a reply that is not {connector.format}.") from error


def _wordings(connector: Connector, query: str) -> list[str]:
    """For a query language: all of the words, and failing that any. Nothing in a question can act as an operator."""
    if not connector.term:
        # To SearXNG, a word that starts with ! or : picks engines or a language, and <100 sets a timeout.
        plain = re.sub(r"(?<!\S)<(?=\d)", "< ", re.sub(r"(?<!\S)[!:]+", "", query))
        return list(filter(None, [plain.strip()]))
    if not (words := _words(connector, query)):
        return []
    terms = [connector.term.replace("{word}", word) for word in words]
    if connector.name_term:  # Unranked, a search for any of the words would bring whatever comes first.
        named = " OR ".join(connector.name_term.replace("{word}", word) for word in words)
        return [" AND ".join((f"({named})", *terms)), named]
    return list(dict.fromkeys(operator.join(terms) for operator in (" AND ", " OR ")))


def _words(connector: Connector, query: str) -> list[str]:
    if connector.ascii_only:
        unaccented = (c for c in unicodedata.normalize("NFKD", query) if not unicodedata.combining(c))
        query = "".join(c if c.isascii() else " " for c in unaccented)
    words = re.findall(r"\w+(?:[-.]\w+)*", query.lower())
    return list(dict.fromkeys(word for word in words if word not in WORDING.words("unsearched")))[:_MAX_WORDS]


def _ranked(found: list[Fetched], words: list[str]) -> list[Fetched]:
    """By the words in the title and the first part of the text, then by those in all of it, then the newest."""

    def merit(document: Fetched) -> tuple[int, int, date]:
        text = document.data.decode().lower()
        name = "".join(text.split("<h2>")[:2])
        in_name, in_text = (sum(word in part for word in words) for part in (name, text))
        return in_name, in_text, document.metadata.published or date.min

    return sorted(found, key=merit, reverse=True)


def _search(client: Client, connector: Connector, query: str) -> list[Fetched]:
    params = {
        name: str(value).replace("{limit}", str(connector.limit)).replace("{query}", query)
        for name, value in connector.params.items()
    }
    found: dict[str, Fetched] = {}
    seen, paging = 0, connector.paging
    for number in range(1, MAX_PAGES + 1):
        reply = request(client, connector, str(httpx.URL(str(connector.url)).copy_merge_params(params)))
        results = pick(reply, connector.results)
        if not results and not found:
            _check_really_empty(connector, reply)
        before = len(found)
        for document in filter(None, (as_document(connector, result) for result in results)):
            found.setdefault(document.locator, document)
        seen += len(results)
        sized = any("{limit}" in str(value) for value in connector.params.values())
        if not paging or len(found) >= connector.limit or (results and found and len(found) == before):
            break
        if paging.by == "token":  # The token alone tells whether more follows; a page may be short or even empty.
            if not (following := next(iter(pick(reply, paging.token)), None)):
                break
        elif not results or (sized and len(results) < connector.limit):
            break
        else:
            following = seen if paging.by == "offset" else number + 1
        params[paging.param] = str(following)
    if seen and not found:
        raise SourcebookError(f"No result of {connector.name} has both a link and text; check `link` and `text`.")
    return list(found.values())[: connector.limit]


def _check_really_empty(connector: Connector, reply: object) -> None:
    if errors := list(filter(None, pick(reply, connector.errors))):
        raise TransientError(f"{connector.name} failed: {', '.join(map(str, errors))[:200]}.")
    above, _, last = connector.results.rpartition(".")
    if reply is not None and last and not any(isinstance(part, dict) and last in part for part in pick(reply, above)):
        raise SourcebookError(f"The reply of {connector.name} has no {connector.results}; check `results`.")


def _read_arxiv(body: bytes) -> dict[str, object]:
    """arXiv speaks Atom, and sends an error as an entry."""
    import feedparser

    parsed = feedparser.parse(io.BytesIO(body))
    if not parsed.get("version"):
        raise ValueError("no feed")
    errors = [entry.get("summary", "error") for entry in parsed.entries if "/api/errors" in entry.get("id", "")]
    if not parsed.entries and int(parsed.feed.get("opensearch_totalresults", 0)):
        errors.append("it counted results but sent none")
    for entry in parsed.entries:  # Without its number, a revised paper is the next version of the same document.
        entry["link"] = re.sub(r"v\d+$", "", entry.get("link", ""))
    return {"entries": [] if errors else parsed.entries, "errors": errors}
