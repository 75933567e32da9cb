import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from pydantic import ValidationError
from tests.parse.pdf.pages import PROSE, anchor_of, blocks, new_pdf, printed, prose, put, read, saved, settings
from tests.provenance.shelving import profile_of, take_in

from sourcebook.catalog.restrictions import keep_local
from sourcebook.parse.ocr.mathpix import read_formula
from sourcebook.settings.ocr import OcrSettings

LATEX = 200, {"text": r"\( E=m c^{2} \)", "latex_styled": "E=m c^{2}", "confidence": 0.93}


def failure(status, name):
    return status, {"error": name.replace("_", " "), "error_info": {"id": name}}


@pytest.fixture
def paper():
    pdf = new_pdf()
    for top in (150, 300):
        prose(pdf[0], top)
        put(pdf[0], 260, top + 70, "E = m c2")
        put(pdf[0], 505, top + 70, f"({top // 150})")
    return pdf


@pytest.fixture
def mathpix(monkeypatch):
    """Answers on loopback with `replies` in turn, and then with the last of them."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append((self.path, self.headers["app_id"], self.headers["app_key"], body))
            status, reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    monkeypatch.setattr(read_formula.retry, "sleep", lambda seconds: None)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies = [], [LATEX]
        url = f"http://127.0.0.1:{server.server_port}"
        server.settings = {"mathpix_app_id": "lab", "mathpix_app_key": "secret", "mathpix_url": url}
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_displayed_formula_is_a_block_with_its_place_and_nothing_is_sent_unasked(paper, mathpix):
    document = read(paper, ocr={"mathpix_url": mathpix.settings["mathpix_url"]})
    assert blocks(document, "formula") == ["E = m c2 (1)", "E = m c2 (2)"]
    assert anchor_of(document, "(1)").box[0] == pytest.approx(260 / 595, abs=0.01)
    assert not mathpix.requests


def test_the_service_gives_latex(paper, mathpix):
    document = read(paper, ocr=mathpix.settings)
    assert blocks(document) == [PROSE, "E=m c^{2}"] * 2
    assert anchor_of(document, "c^{2}").confidence == 0.93
    path, app_id, app_key, body = mathpix.requests[0]
    assert (path, app_id, app_key, body["metadata"]) == ("/v3/text", "lab", "secret", {"improve_mathpix": False})
    assert base64.b64decode(body["src"].removeprefix("data:image/png;base64,")).startswith(b"\x89PNG")


def test_a_document_with_a_local_tag_is_not_sent(catalog, paper, mathpix, tmp_path):
    catalog.settings = catalog.settings.model_copy(update={"ocr": OcrSettings(**mathpix.settings)})
    keep_local(catalog, "board")
    (tmp_path / "described.pdf.meta.yaml").write_text("tags: [Board]")
    for name, tags, sent in (("tagged", ["board"], 0), ("described", [], 0), ("open", [], 2)):
        paper.save(file := tmp_path / f"{name}.pdf")
        take_in(catalog, file, tags=tags)
        assert profile_of(catalog, str(file)).current and len(mathpix.requests) == sent


def test_a_pictured_formula_is_marked_and_sent(mathpix):
    formula = new_pdf(width=120, height=36)
    put(formula[0], 15, 24, "y = 2x + 15", 16)
    pdf = new_pdf()
    prose(pdf[0], 150)
    pdf[0].insert_image((230, 210, 350, 246), stream=saved(printed(formula)))
    assert [text.replace(" ", "") for text in blocks(read(pdf), "formula")] == ["y=2x+15"]
    assert blocks(read(pdf, ocr=mathpix.settings), "formula") == ["E=m c^{2}"]


def test_a_busy_service_is_asked_again(paper, mathpix):
    mathpix.replies = [failure(429, "http_max_requests"), failure(200, "sys_exception"), LATEX]
    document = read(paper, ocr=mathpix.settings)
    assert (blocks(document, "formula"), document.warnings) == (["E=m c^{2}"] * 2, ())


@pytest.mark.parametrize(
    ("reply", "requests", "warning"),
    [
        (failure(401, "http_unauthorized"), 1, "refused ocr.mathpix_app_id"),
        (failure(429, "http_max_requests"), 4, "quota"),
        (failure(200, "image_no_content"), 2, "could not read a formula on page 1"),
    ],
)
def test_a_failure_keeps_the_printed_formula_and_warns(paper, mathpix, reply, requests, warning):
    mathpix.replies = [reply]
    document = read(paper, ocr=mathpix.settings)
    assert blocks(document, "formula") == ["E = m c2 (1)", "E = m c2 (2)"]
    assert len(mathpix.requests) == requests
    assert warning in document.warnings[0]


def test_half_of_the_credentials_is_a_wrong_setting():
    with pytest.raises(ValidationError, match="needs both"):
        settings(ocr={"mathpix_app_id": "lab"})
