import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sourcebook.catalog import Catalog
from sourcebook.crawl.sources import add_source
from sourcebook.records.sources import Source
from sourcebook.reports.recheck import recheck
from sourcebook.settings import load_settings

QUESTION = "How long is the Kestle tunnel?"
RESULTS = [
    {"url": "https://example.org/tunnel", "title": "Kestle tunnel", "content": "The Kestle tunnel is 4.2 km long."},
    {"url": "https://example.org/cake", "title": "Cake", "content": "Bake the sponge for 20 minutes."},
]
PAGE = "<html><title>Pier</title><body><p>The Lorne pier is 80 metres long. It was built of oak.</p></body></html>"


class Service(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        replies = {"/search": ("application/json", json.dumps({"results": RESULTS})), "/pier": ("text/html", PAGE)}
        media_type, body = replies.get(self.path.partition("?")[0], ("text/plain", ""))
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", media_type)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def service():
    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        server.paths, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def connect(shelf, home, url):
    (home / "sourcebook.yaml").write_text(f"crawl: {{connectors: [{{name: searxng, url: '{url}', delay: 0}}]}}")
    shelf.catalog = Catalog(load_settings(home))
    return shelf.stock([{"id": "hours", "text": "The Elm library closes at 18:00."}])


def test_a_dynamic_source_is_asked_only_when_the_library_has_no_answer(own_shelf, home, service):
    shelf = connect(own_shelf, home, f"{service.url}/search")
    assert (shelf.ask("When does the Elm library close?").answer, service.paths) == ("18:00", [])
    report = shelf.ask(QUESTION)
    assert (report.answer[:6], report.evidence[0].snippet) == ("4.2 km", True)
    assert "excerpt" in report.conclusion
    assert recheck(shelf.catalog, report).verified
    assert shelf.ask("How long should the sponge bake?", "elm").answer is None


def test_a_service_that_fails_is_not_taken_for_no_answer(own_shelf, home, service):
    report = connect(own_shelf, home, f"{service.url}/gone").ask(QUESTION)
    assert report.gaps[0].startswith("A source could not be consulted")
    assert "answered 404" in report.notices[0]


def test_an_address_in_the_question_is_fetched_only_when_asked(own_shelf, service):
    shelf = own_shelf.stock([{"id": "hours", "text": "The Elm library closes at 18:00."}])
    add_source(shelf.catalog, Source(name="site", target=service.url, every=None))
    question = f"According to {service.url}/pier, how long is the Lorne pier?"
    assert (shelf.ask(question).answer, service.paths) == (None, [])
    report = shelf.ask(question, fetch=True)
    assert (report.answer[:9], report.evidence[0].document) == ("80 metres", f"{service.url}/pier")
