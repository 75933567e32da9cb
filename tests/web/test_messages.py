import ast
from pathlib import Path

import pytest

import sourcebook
from sourcebook.web.messages import templates, translated

CHINESE = {"Accept-Language": "zh-CN"}
AIRFLOW_S_OWN = {"Not authenticated", "Token Expired", "Invalid JWT token"}


def test_every_translated_message_is_one_that_the_engine_still_says():
    trees = (ast.parse(file.read_bytes()) for file in Path(sourcebook.__file__).parent.rglob("*.py"))
    written = "\n".join(str(node.value) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    pieces = {piece for english in templates("zh") for piece in english.split("{}") if len(piece) > 12}
    assert {piece for piece in pieces - AIRFLOW_S_OWN if piece not in written} == set()


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("q1: 3 new passages. q2: 0 new passages.", "q1：3 个新段落。 q2：0 个新段落。"),
        ("q1 supported, q2 conflict.", "q1 有依据，q2 来源冲突"),
        ("https://a.test/ was not read: it answered 503.", "未能读取 https://a.test/：返回了 503。"),
        ("{0} is empty.", "{0} 是空文件。"),
        ("Something new, and odd. It happened.", "Something new, and odd. It happened."),
    ],
)
def test_a_message_is_translated_with_what_it_holds(english, chinese):
    assert translated("zh", english) == chinese


@pytest.mark.parametrize(
    ("path", "body", "english", "chinese"),
    [
        ("/api/runs", {"question": " "}, "Question: this is needed.", "问题：此项必填。"),
        ("/api/runs", {"question": "When?", "as_of": "soon"}, "As of: give a date", "截至日期：请填写日期"),
        (
            "/api/sources",
            {"name": "a", "target": "https://a.test", "depth": -1},
            "Link depth: give at least 0.",
            "不能小于 0",
        ),
        (
            "/api/sources",
            {"name": "a", "target": "news.test/a"},
            "as in https://news.test/a.",
            "例如 https://news.test/a。",
        ),
    ],
)
def test_a_form_s_fault_is_said_in_the_page_s_words(client, path, body, english, chinese):
    assert english in client.post(path, json=body).json()["message"]
    assert chinese in client.post(path, json=body, headers=CHINESE).json()["message"]
