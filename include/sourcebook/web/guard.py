"""Stands before every route: who is asking, whether they may, and the audit log's entry for what they changed."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any

from airflow.api_fastapi.core_api import security
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute

from sourcebook.catalog import Catalog
from sourcebook.catalog.access import find_person
from sourcebook.catalog.audit_log import log_change
from sourcebook.catalog.readers import reading_as
from sourcebook.records.access import Action, Person, role_for
from sourcebook.settings import load_settings

# Another site can make a browser send Airflow's cookie, but not a header of our own.
OWN_PAGE_HEADER = "X-Sourcebook"
_LONGEST_JSON = 2**20

_open: list[Catalog] = []


def needs(action: Action, *, logged: bool = True) -> dict[str, Any]:
    """A route's `openapi_extra`. Without it a GET needs `read`, and any other method is refused to all."""
    return {"x-needs": action, "x-logged": logged}


async def login_name(request: Request) -> str:
    """Airflow's own check of a bearer token or its cookie."""
    user = await security.get_user(request, None, await security.bearer_scheme(request))
    if user is None:  # Keycloak's auth manager, once the session there has ended.
        raise HTTPException(401, "The session has ended. Log in again.")
    return user.get_name()


class GuardedRoute(APIRoute):
    """Checks before the body is read, so that nobody unknown can make the server take in a file."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        declared = self.openapi_extra or {}

        async def guarded(request: Request) -> Response:
            name = await login_name(request)
            with reading_as(name):
                return await answer(request, name)

        async def answer(request: Request, name: str) -> Response:
            changes = request.method != "GET"
            request.state.catalog = catalog = await run_in_threadpool(_catalog)
            request.state.person = person = await run_in_threadpool(find_person, catalog, name)
            _authorise(person, declared.get("x-needs", None if changes else "read"))
            if not changes:
                return await handle(request)
            _refuse_other_sites(request)
            _refuse_large(request, catalog)
            request.state.details = dict(request.path_params) | dict(request.query_params)
            response = await handle(request)
            if declared["x-logged"]:
                with suppress(ValueError, RuntimeError):  # The body is no JSON: there is none, or it was a file.
                    request.state.details["body"] = _without_draft(await request.json())
                await run_in_threadpool(log_change, catalog, name, self.name.replace("_", " "), request.state.details)
            return response

        return guarded


def api_router(tag: str) -> APIRouter:
    return APIRouter(prefix="/api", tags=[tag], route_class=GuardedRoute)


def page_router() -> APIRouter:
    return APIRouter(route_class=GuardedRoute, include_in_schema=False)


def _catalog() -> Catalog:
    """Opened again when the settings have changed, so that edits need no restart."""
    settings = load_settings()
    if not _open or _open[0].settings != settings:
        _open[:] = [Catalog(settings)]
    return _open[0]


def _authorise(person: Person, action: Action | None) -> None:
    if action is None or not person.may(action):
        role = role_for(action) if action else "none"
        grant = f"sourcebook people add NAME --role {role}"
        raise HTTPException(403, f"{person.name} lacks the role {role}. An operator can give it with `{grant}`.")


def _without_draft(body: Any) -> Any:
    return {"kind": "factcheck"} if isinstance(body, dict) and body.get("kind") == "factcheck" else body


def _refuse_other_sites(request: Request) -> None:
    by_token = request.headers.get("Authorization", "").lower().startswith("bearer ")
    from_own_page = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if not by_token and not (from_own_page and OWN_PAGE_HEADER in request.headers):
        raise HTTPException(403, "Changes come from the workbench's own pages, or with a bearer token.")


def _refuse_large(request: Request, catalog: Catalog) -> None:
    if "Transfer-Encoding" in request.headers:
        raise HTTPException(411, "Send the body with a Content-Length.")
    is_upload = request.headers.get("Content-Type", "").startswith("multipart/")
    limit = catalog.settings.parsing.max_file_mb * 2**20 if is_upload else _LONGEST_JSON
    if int(request.headers.get("Content-Length", 0)) > limit:
        raise HTTPException(413, f"That is more than {limit // 2**20} MB, the most for one request.")


def _request_catalog(request: Request) -> Catalog:
    return request.state.catalog


def _request_person(request: Request) -> Person:
    return request.state.person


Home = Annotated[Catalog, Depends(_request_catalog)]
Caller = Annotated[Person, Depends(_request_person)]
