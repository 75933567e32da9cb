import csv
import io
import re
from pathlib import Path

import lxml.html
import pytest

import sourcebook.web
from sourcebook.api import Library
from sourcebook.catalog.library import find_document
from sourcebook.ingest.pipeline import ingest

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"
NOTICE = {
    "id": "notice",
    "title": f"=SUM(A1) {MARKUP}",
    "publisher": MARKUP,
    "url": "javascript:alert(3)",
    "text": f"The ferry to Holm leaves at 07:40. {MARKUP}",
}


def assert_inert(html):
    tree = lxml.html.fromstring(html)
    assert not tree.xpath("//*[@onerror] | //script[not(@src)]")
    assert not [link for link in tree.xpath("//@href") if link.lower().startswith("javascript")]


def test_source_text_stays_text_on_every_page_and_in_every_download(client, catalog, add_records):
    add_records(NOTICE)
    report = Library().ask("When does the ferry to Holm leave?")
    evidence, at = report.evidence[0], f"/reports/{report.report_id}"
    shown = (
        *(at, f"{at}/evidence/{evidence.id}", f"/api{at}/download?format=html", f"/versions/{evidence.version}"),
        *("/library", "/library?q=ferry", f"/documents/{find_document(catalog, 'notice')}"),
    )
    for language in ("en", "zh"):
        for path in (
            *shown,
            "/",
            "/reports",
            "/sources",
            "/uploads",
            f"/runs/{report.run_id}",
            "/reviews",
            "/entities",
            "/authority",
            "/audit-log",
        ):
            reply = client.get(path, headers={"Accept-Language": language})
            assert reply.status_code == 200, path
            assert_inert(reply.text)
            assert path not in shown or MARKUP in lxml.html.fromstring(reply.text).text_content(), path
    [row] = csv.DictReader(io.StringIO(client.get(f"/api{at}/download?format=csv").content.decode("utf-8-sig")))
    assert (row["title"], row["quote"]) == (f"'{NOTICE['title']}", evidence.quote)
    assert not re.search(r"(?<!\\)<script", client.get(f"/api{at}/download?format=md").text)
    assert client.get(f"/api{at}/download?format=json").json() == client.get(f"/api{at}").json()


def test_the_pages_show_a_report_that_asks_back_finds_nothing_or_was_purged(client, catalog, add_records):
    add_records(NOTICE, {"id": "other", "text": "Dogs ride free."})
    questions = ("When does it close?", "Who founded Varnholt?", "When does the ferry to Holm leave?")
    reports = [Library().ask(question) for question in questions]
    assert [report.status for report in reports] == ["needs_clarification", "insufficient_evidence", "answered"]
    client.put(f"/api/reports/{reports[2].report_id}/mark", json={"mark": "accurate"}).raise_for_status()
    client.delete(f"/api/documents/{find_document(catalog, 'notice')}").raise_for_status()
    for report in reports:
        at = f"/reports/{report.report_id}"
        for path in (at, f"/api{at}/graph", f"/api{at}/download?format=html", f"/runs/{report.run_id}", "/memory"):
            assert client.get(path).status_code == 200, path


def test_a_stored_page_comes_only_as_a_download(client, catalog, tmp_path):
    (tmp_path / "页面.html").write_text(f"<p>The pool opens in May.</p>{MARKUP}")
    ingest(catalog, [str(tmp_path / "页面.html")])
    [profile] = client.get("/api/documents").json()["items"]
    reply = client.get(f"/api/versions/{profile['version']}/original")
    assert reply.content == (tmp_path / "页面.html").read_bytes()
    assert reply.headers["Content-Type"] == "application/octet-stream"
    assert reply.headers["Content-Disposition"].startswith("attachment")


def test_a_correction_shows_at_once_can_be_undone_and_is_logged(client, catalog, add_records):
    add_records({"id": "a", "text": "Dogs ride free.", "tier": "blog"}, {"id": "b", "text": "Bikes cost 2 euros."})
    at = f"/api/documents/{find_document(catalog, 'a')}"
    for tier, expected in (("authoritative", "authoritative"), (None, "blog")):
        assert client.patch(at, json={"tier": tier}).status_code == 200
        assert client.get(at).json()["profile"]["tier"] == expected
    log = client.get("/api/audit-log", params={"limit": 1, "offset": 1}).json()
    [entry] = log["items"]
    assert (log["total"], entry["who"], entry["action"]) == (3, "admin", "correct document")
    assert entry["details"]["body"] == {"tier": "authoritative"}


def test_a_source_from_the_web_reads_only_allowed_folders(client, home, tmp_path):
    for name in ("shared", "private"):
        (tmp_path / name).mkdir()
    (home / "sourcebook.yaml").write_text(f"crawl: {{allowed_folders: [{tmp_path / 'shared'}]}}")
    for target, status in (("private", 400), ("shared/../private", 400), ("shared", 201)):
        source = {"name": "files", "target": str(tmp_path / target), "confined": False}
        assert client.post("/api/sources", json=source).status_code == status


def test_an_upload_stays_in_the_inbox_and_overwrites_nothing_unasked(client, home):
    def upload(name, content, **fields):
        return client.post("/api/uploads", files={"files": (name, content)}, data=fields)

    assert upload("../../年报.txt", b"first", tier="press").json() == {"documents": [str(home / "inbox" / "年报.txt")]}
    assert "there already" in upload("年报.txt", b"second").json()["detail"]
    assert (home / "inbox" / "年报.txt").read_bytes() == b"first"
    assert upload("年报.txt", b"second", replace="true").status_code == 202
    assert [upload(*file).status_code for file in ((".hidden.txt", b"x"), ("a.exe", b"x"), ("a.txt", b""))] == [422] * 3
    assert sorted(path.name for path in (home / "inbox").iterdir()) == ["年报.txt", "年报.txt.meta.json"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("GET", "/api/search?q=ferry", None, 409, "is empty"),
        ("GET", "/api/reports/nothing", None, 404, "No report"),
        ("GET", "/api/reports?limit=0", None, 422, "limit"),
        ("POST", "/api/runs", {"question": "When?", "as_of": "soon"}, 422, "as_of"),
        ("POST", "/api/runs", {"question": "When does it open?"}, 503, "sourcebook up"),
    ],
)
def test_an_error_names_its_cause(client, method, path, body, status, cause):
    reply = client.request(method, path, json=body)
    assert (reply.status_code, cause in reply.json()["detail"]) == (status, True)


def test_the_schema_lists_the_routes_with_what_each_needs(client):
    schema = client.get("/api/openapi.json").json()
    assert schema["servers"] == [{"url": "/sourcebook"}]
    assert schema["paths"]["/api/runs"]["post"]["x-needs"] == "ask"


def test_every_phrase_has_its_chinese():
    from sourcebook.web.rendering import words

    templates = "".join(file.read_text() for file in Path(sourcebook.web.__file__).with_name("templates").iterdir())
    phrases = {found[1] for found in re.findall(r"""\b_\((["'])(.+?)\1[,)]""", templates)}
    assert len(phrases) > 100
    assert phrases - words("zh").keys() == set()
