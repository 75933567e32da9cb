from fastapi import FastAPI
from fastapi.testclient import TestClient


def test_a_session_that_keycloak_has_ended_leads_to_the_login_page(home, monkeypatch):
    """Its auth manager then accepts Airflow's cookie, but gives no user for it."""
    monkeypatch.setenv("AIRFLOW_HOME", str(home / "airflow"))
    from sourcebook.web import guard
    from sourcebook.web.app import app

    async def nobody(token):
        return None

    monkeypatch.setattr(guard.security, "resolve_user_from_token", nobody)
    server = FastAPI()
    server.mount("/sourcebook", app)
    client = TestClient(server, cookies={"_token": "valid"}, follow_redirects=False)
    assert client.get("/sourcebook/reports").headers["Location"].startswith("/api/v2/auth/login?next=")
    assert client.get("/sourcebook/api/reports").status_code == 401
