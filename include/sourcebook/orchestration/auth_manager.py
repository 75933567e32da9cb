"""The auth manager of `sourcebook up`: Airflow's simple one, which here follows the home's logins while it runs."""

import os
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any

from airflow.api_fastapi.auth.managers.simple.simple_auth_manager import SimpleAuthManager
from airflow.api_fastapi.auth.managers.simple.user import SimpleAuthManagerUser
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool

from sourcebook.orchestration.configuration import login_variables
from sourcebook.orchestration.dag_access import HeldToRoles
from sourcebook.orchestration.logins import logins
from sourcebook.records.base import sha256
from sourcebook.settings import Settings, load_settings


class HomeAuthManager(HeldToRoles, SimpleAuthManager):
    async def get_user_from_token(self, token: str) -> SimpleAuthManagerUser:
        """This Airflow runs nothing else, and its assets name sources too, so without a role all of it is closed."""
        user = await super().get_user_from_token(token)
        assert isinstance(user, SimpleAuthManagerUser)
        if (person := await run_in_threadpool(self.person_behind, user)) and not person.roles:
            user.role = None
        return user

    def get_fastapi_app(self) -> FastAPI | None:
        app = super().get_fastapi_app()
        assert app

        # Its login route reads the users from Airflow's configuration, past any subclass.
        @app.middleware("http")
        async def offer_logins(request: Request, respond: Callable[[Request], Awaitable[Response]]) -> Response:
            os.environ.update(login_variables(self._settings))
            return await respond(request)

        return app

    def serialize_user(self, user: SimpleAuthManagerUser) -> dict[str, Any]:
        return super().serialize_user(user) | {"login": self._stamp(user.username)}

    def deserialize_user(self, token: dict[str, Any]) -> SimpleAuthManagerUser:
        if token["login"] != self._stamp(token["sub"]):
            raise ValueError("The login has a new password or role.")
        return super().deserialize_user(token)

    def _stamp(self, name: str) -> str:
        """For a login that is gone it raises KeyError, which Airflow takes for an invalid token."""
        return sha256(logins(self._settings)[name].model_dump_json())

    @cached_property
    def _settings(self) -> Settings:
        return load_settings()
