"""Gathers the routes, and turns errors into a reply or a page."""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from sourcebook.records.errors import NotFoundError, RefusedError, SourcebookError, TransientError, UsageError
from sourcebook.web import routes
from sourcebook.web.faults import in_words
from sourcebook.web.guard import api_router
from sourcebook.web.messages import translated
from sourcebook.web.rendering import airflow_root, language_of_reader, render

# Should source text ever get into a page as markup, it can run and load nothing.
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
_STATUSES = {NotFoundError: 404, UsageError: 400, RefusedError: 422, TransientError: 503}

app = FastAPI(title="Sourcebook", version="1", openapi_url=None)
app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
for found in pkgutil.iter_modules(routes.__path__):
    module = importlib.import_module(f"{routes.__name__}.{found.name}")
    app.include_router(module.api)
    app.include_router(module.pages)

_schema = api_router("schema")


@_schema.get("/openapi.json")
def read_schema(request: Request) -> dict[str, Any]:
    schema = app.openapi()
    bearer = {"type": "http", "scheme": "bearer", "description": "A token from Airflow's POST /auth/token."}
    return schema | {
        "servers": [{"url": request.scope["root_path"]}],
        "components": schema["components"] | {"securitySchemes": {"airflow": bearer}},
        "security": [{"airflow": []}],
    }


app.include_router(_schema)


@app.middleware("http")
async def _add_headers(request: Request, respond: Callable[[Request], Awaitable[Response]]) -> Response:
    response = await respond(request)
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    # A purged quote must not live on in a browser's cache.
    response.headers["Cache-Control"] = "no-cache" if "ETag" in response.headers else "no-store"
    return response


@app.exception_handler(HTTPException)
def _refused(request: Request, error: HTTPException) -> Response:
    # Airflow answers 403 to a token that it did not sign, as after a restart with a new key.
    logged_out = error.status_code in (401, 403) and not hasattr(request.state, "person")
    if logged_out and not _is_api(request):
        return RedirectResponse(f"{airflow_root(request)}/api/v2/auth/login?{urlencode({'next': request.url})}", 303)
    return _failure(request, error.status_code, error.detail)


@app.exception_handler(SourcebookError)
def _failed(request: Request, error: SourcebookError) -> Response:
    return _failure(request, _STATUSES.get(type(error), 409), str(error))


@app.exception_handler(RequestValidationError)
@app.exception_handler(ValidationError)
def _invalid(request: Request, error: RequestValidationError | ValidationError) -> Response:
    faults = (
        (".".join(str(step) for step in fault["loc"] if step not in ("body", "query", "path")), fault["msg"])
        for fault in error.errors()
    )
    described = (f"{place or 'body'}: {message.removeprefix('Value error, ')}" for place, message in faults)
    return _failure(request, 422, "; ".join(described), in_words(language_of_reader(request), error.errors()))


def _failure(request: Request, status: int, detail: str, message: str | None = None) -> Response:
    """`detail` is for programs, and `message` says the same to whoever reads the page."""
    message = message or translated(language_of_reader(request), detail)
    if _is_api(request):
        return JSONResponse({"detail": detail, "message": message}, status)
    return render(request, "failure.html", status, message=message)


def _is_api(request: Request) -> bool:
    return request.url.path.startswith(f"{request.scope['root_path']}/api/")
