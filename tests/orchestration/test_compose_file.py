import re
import subprocess
from pathlib import Path

import pytest
import uvicorn
import yaml
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from sourcebook.settings import load_settings

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "docker-compose.yaml").read_text()
SERVICES = yaml.safe_load(TEXT)["services"]


def test_only_the_ui_is_published_and_on_loopback_by_default():
    published = {name: service["ports"] for name, service in SERVICES.items() if "ports" in service}
    assert published == {"api-server": ["${LISTEN:-127.0.0.1:8080}:8080"]}


def test_images_are_pinned_and_servers_have_health_checks():
    assert all(re.search(r":v?\d+\.\d+", service["image"]) for service in SERVICES.values())
    assert {name for name, service in SERVICES.items() if "healthcheck" not in service} == {"init", "upkeep"}


def test_make_generates_every_secret_once(tmp_path):
    def make():
        subprocess.run(["make", "--silent", "--file", ROOT / "Makefile", ".env"], cwd=tmp_path, check=True)
        return dict(line.split("=", 1) for line in (tmp_path / ".env").read_text().splitlines())

    secrets = make()
    assert secrets.keys() == set(re.findall(r"\$\{(\w+)(?::\?|\})", TEXT))
    assert len(set(secrets.values())) == len(secrets)
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0
    assert make() == secrets


def test_its_sourcebook_variables_are_real_settings(home, monkeypatch):
    for name, value in SERVICES["worker"]["environment"].items():
        if name.startswith("SOURCEBOOK_"):
            monkeypatch.setenv(name, value)
    settings = load_settings(home)
    assert settings.catalog_url.startswith("postgresql") and settings.index.qdrant_url and settings.graph.neo4j_url


def test_what_is_added_to_env_reaches_every_sourcebook_container():
    ours = [service for service in SERVICES.values() if service["image"].startswith("sourcebook:")]
    assert ours and all(service["env_file"] == ".env" for service in ours)


@pytest.mark.parametrize(("peer", "scheme"), [("172.18.0.1", "https"), ("203.0.113.9", "http")])
def test_the_api_server_believes_a_tls_proxy_behind_docker_s_gateway(monkeypatch, peer, scheme):
    async def app(scope, receive, send):
        await PlainTextResponse(scope["scheme"])(scope, receive, send)

    default = SERVICES["api-server"]["environment"]["FORWARDED_ALLOW_IPS"].partition(":-")[2].rstrip("}")
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", default)
    server = uvicorn.Config(app, proxy_headers="--proxy-headers" in SERVICES["api-server"]["command"], log_config=None)
    server.load()
    in_process = TestClient(server.loaded_app, client=(peer, 1))
    assert in_process.get("/", headers={"X-Forwarded-Proto": "https"}).text == scheme
