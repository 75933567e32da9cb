"""Makes the request that checks a draft, and runs it so that a check which was killed goes on where it stopped."""

from itertools import count
from typing import Any

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import require_documents
from sourcebook.parse.formats import format_of
from sourcebook.parse.sandbox import Sandbox
from sourcebook.records.base import derive_id
from sourcebook.records.drafts import LONGEST_DRAFT, Manuscript, Use
from sourcebook.records.errors import RefusedError
from sourcebook.records.progress import Progress, quiet
from sourcebook.records.reports import Report, Request
from sourcebook.research import run
from sourcebook.research.plan.factcheck import checkable, held_against
from sourcebook.research.wording import say
from sourcebook.text.language import language_of

_PASTED = "draft.md"


def check_request(catalog: Catalog, data: bytes, name: str | None, use: Use = "draft", **options: Any) -> Request:
    """`name` is the file's, or None for pasted text. Refuses at once what cannot be checked."""
    require_documents(catalog)
    draft = _read(catalog, data, name, use)
    language = language_of(draft.text[:2000])
    title = say(language, "check_title", name=name or say(language, "check_pasted"))
    given = {option: value for option, value in options.items() if value}
    request = Request.model_validate({**given, "question": title, "kind": "factcheck", "draft": draft})
    checkable(draft, len(held_against(catalog, request)) if use == "requirements" else 1)
    return request


def check(catalog: Catalog, request: Request, progress: Progress = quiet) -> Report:
    """The same request on the same day takes up its reader's run that has not published."""
    same = derive_id(request.model_dump_json(), catalog.settings.llm.model, catalog.reader)
    runs = (run.start(catalog, request, f"check_{same}_{number}") for number in count(1))
    return run.research(catalog, request, next(each.id for each in runs if not each.report_id), progress)


def _read(catalog: Catalog, data: bytes, name: str | None, use: Use) -> Manuscript:
    try:
        if (known := format_of(name or _PASTED)) and known.name in ("zip", "records"):
            raise RefusedError("it holds several documents; give one")
        with Sandbox(catalog.settings) as sandbox:
            parsed = sandbox.parse(data, name or _PASTED)
        if len(parsed.text) > LONGEST_DRAFT:
            raise RefusedError(
                f"it has {len(parsed.text):,} characters, and the limit is {LONGEST_DRAFT:,}; check it in parts"
            )
    except RefusedError as error:
        raise RefusedError(f"{name or 'The draft'} cannot be checked: {error}.") from error
    return Manuscript(text=parsed.text, blocks=parsed.blocks, use=use)
