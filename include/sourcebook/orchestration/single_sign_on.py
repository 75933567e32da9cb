"""The auth manager for Keycloak. People log in there; the rights in Airflow's pages are the simple manager's.

That of Airflow's Keycloak provider does not ask Keycloak on a plugin's routes, so a removed user's token lives on.
"""

import hashlib
import logging
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import quote, unquote, urlsplit

import jwt
from airflow.api_fastapi.app import get_cookie_path
from airflow.api_fastapi.auth.managers.base_auth_manager import COOKIE_NAME_JWT_TOKEN
from airflow.api_fastapi.auth.managers.simple.datamodels.login import LoginBody
from airflow.api_fastapi.auth.managers.simple.simple_auth_manager import SimpleAuthManager
from airflow.api_fastapi.auth.managers.simple.user import SimpleAuthManagerUser
from airflow.api_fastapi.auth.managers.simple.utils import parse_login_body
from airflow.api_fastapi.core_api.security import is_safe_url
from airflow.configuration import conf
from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, PlainTextResponse, RedirectResponse

from sourcebook.catalog import Catalog
from sourcebook.orchestration.dag_access import HeldToRoles
from sourcebook.orchestration.keycloak import DeniedError, Keycloak
from sourcebook.orchestration.logins import service_login
from sourcebook.orchestration.sessions import begin_session, end_session, live_session
from sourcebook.records.base import sha256
from sourcebook.records.errors import SourcebookError
from sourcebook.settings import load_settings

log = logging.getLogger(__name__)

_LOGIN_SECONDS = 1800


class _User(SimpleAuthManagerUser):
    def __init__(self, name: str, session: str) -> None:
        """Its role is looked up for each request. The `session` of Sourcebook's own login is its password's hash."""
        super().__init__(username=name, role=None)
        self.session = session


class KeycloakAuthManager(HeldToRoles, SimpleAuthManager):
    _opened: Catalog | None = None

    def init(self) -> None:
        if not (load_settings().keycloak and urlsplit(_base_url()).netloc):
            raise SourcebookError("Logging in through Keycloak needs the `keycloak` settings and `[api] base_url`.")

    def get_url_login(self, **kwargs: Any) -> str:
        return f"{_base_url()}/auth/login"  # On the host that Keycloak returns to, whose cookie is needed then.

    def get_fastapi_middlewares(self) -> list[Any]:
        return []

    def serialize_user(self, user: SimpleAuthManagerUser) -> dict[str, Any]:
        assert isinstance(user, _User)
        return {"sub": user.username, "session": user.session}

    def deserialize_user(self, token: dict[str, Any]) -> SimpleAuthManagerUser:
        return _User(token["sub"], token["session"])

    async def get_user_from_token(self, token: str) -> SimpleAuthManagerUser:
        user = await super().get_user_from_token(token)
        assert isinstance(user, _User)
        try:
            user.role = await run_in_threadpool(self._role_now, user)
        except SourcebookError as error:
            raise HTTPException(503, str(error)) from error
        return user

    def revoke_token(self, token: str) -> None:
        """Airflow calls it to log someone out."""
        super().revoke_token(token)
        try:
            with suppress(jwt.InvalidTokenError, KeyError):
                end_session(load_settings(), self._get_token_validator().validated_claims(token)["session"])
        except SourcebookError as error:
            log.warning("A session has ended here, but not at Keycloak. %s", error)

    def get_fastapi_app(self) -> FastAPI:
        app = FastAPI(openapi_url=None, exception_handlers={SourcebookError: _failure})
        app.get("/login")(self._send_to_keycloak)
        app.get("/callback")(self._take_back)
        app.post("/token", status_code=201)(self._give_token)
        return app

    def _send_to_keycloak(self, request: Request, next: str = "") -> Response:
        """The cookie binds the login to this browser. Each has its own, since several tabs may log in at once."""
        state, verifier = secrets.token_hex(16), secrets.token_hex(32)
        challenge = urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
        with Keycloak(load_settings()) as keycloak:
            page = keycloak.login_page(
                redirect_uri=_callback(), state=state, code_challenge=challenge, code_challenge_method="S256"
            )
        response = RedirectResponse(page, 303)
        kept = f"{verifier}.{quote(next, safe='')}"
        response.set_cookie(f"login_{state}", kept, _LOGIN_SECONDS, **_cookie(urlsplit(_callback()).path))
        return response

    def _take_back(self, request: Request, state: str = "", code: str = "") -> Response:
        verifier, _, wanted = unquote(request.cookies.get(f"login_{state}", "")).partition(".")
        if not (verifier and code):
            raise DeniedError("This login was given up, took too long, or began in another browser.")
        proof = {"code": code, "code_verifier": verifier, "redirect_uri": _callback()}
        session = begin_session(self._catalog(), "authorization_code", **proof)
        is_ours = wanted and is_safe_url(wanted)
        response = RedirectResponse(wanted if is_ours else f"{_base_url()}/sourcebook/", 303)
        token = self.generate_jwt(_User(session.name, session.id))
        response.set_cookie(COOKIE_NAME_JWT_TOKEN, token, **_cookie(get_cookie_path()))
        response.delete_cookie(f"login_{state}", **_cookie(urlsplit(_callback()).path))
        return response

    def _give_token(self, body: Annotated[LoginBody, Depends(parse_login_body)]) -> dict[str, str]:
        catalog = self._catalog()
        name, password = service_login(catalog.settings)
        if body.username == name:
            if not secrets.compare_digest(sha256(body.password), sha256(password)):
                raise DeniedError("Invalid credentials")
            return {"access_token": self.generate_jwt(_User(name, sha256(password)))}
        session = begin_session(catalog, "password", scope="openid profile", **body.model_dump())
        return {"access_token": self.generate_jwt(_User(session.name, session.id))}

    def _role_now(self, user: _User) -> str | None:
        catalog = self._catalog()
        name, password = service_login(catalog.settings)
        if (user.username, user.session) == (name, sha256(password)):
            return "user"
        if not (session := live_session(catalog, user.session)):
            raise jwt.ExpiredSignatureError("The session has ended.")  # Airflow answers 401 to this one.
        return session.role

    def _catalog(self) -> Catalog:
        """Opened again when the settings have changed, so that a group's new roles need no restart."""
        settings = load_settings()
        if not self._opened or self._opened.settings != settings:
            self._opened = Catalog(settings)
        return self._opened


async def _failure(request: Request, error: Exception) -> Response:
    status = 401 if isinstance(error, DeniedError) else 503
    if request.method == "POST":
        return JSONResponse({"detail": str(error)}, status)
    return PlainTextResponse(f"{error}\n\nTo try again, open {_base_url()}/sourcebook/", status)


def _base_url() -> str:
    return conf.get("api", "base_url", fallback="").rstrip("/")


def _callback() -> str:
    return f"{_base_url()}/auth/callback"


def _cookie(path: str) -> dict[str, Any]:
    return {"path": path, "httponly": True, "samesite": "lax", "secure": _base_url().startswith("https:")}
