"""PaddleOCR cannot be installed beside Airflow, so the real worker runs here on a stand-in with its interface."""

import sys

import pytest
from PIL import Image
from pydantic import ValidationError
from tests.parse.pdf.pages import read, settings

from sourcebook.parse.ocr.engines import engine_of
from sourcebook.records.errors import RefusedError

STAND_IN = """
print("Paddle talks on standard output")

class TextDetection:
    def __init__(self, enable_mkldnn=True, **options): assert not enable_mkldnn
    def predict(self, images):
        return [{"dt_polys": [[[36, 116], [236, 116], [236, 146], [36, 146]]]} for _ in images]

class TextRecognition:
    def __init__(self, enable_mkldnn=True): assert not enable_mkldnn
    def predict(self, images):
        return [{"rec_text": f"宽 {image.shape[1]} px", "rec_score": 0.99} for image in images]
"""


@pytest.fixture
def paddle(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    def run(module, python=sys.executable):
        (tmp_path / "paddleocr.py").write_text(module, encoding="utf-8")
        return read(Image.linear_gradient("L"), ocr={"engine": "paddleocr", "paddle_python": python})

    yield run
    engine_of.cache_clear()


def test_pictures_go_to_the_worker_and_text_comes_back(paddle):
    document = paddle(STAND_IN)
    assert (document.text, document.anchors[0].confidence) == ("宽 200 px", 0.99)


def test_its_failure_is_quoted(paddle):
    with pytest.raises(RefusedError, match=r"PaddleOCR failed.*no models"):
        paddle("raise RuntimeError('no models')")


def test_a_missing_interpreter_names_the_setting(paddle, tmp_path):
    with pytest.raises(RefusedError, match=r"ocr\.paddle_python"):
        paddle(STAND_IN, tmp_path / "absent")
    with pytest.raises(ValidationError, match="paddle_python"):
        settings(ocr={"engine": "paddleocr"})
