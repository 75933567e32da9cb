import pytest

from sourcebook.text.cues import Cues, Phrases
from sourcebook.text.language import is_negated, language_of
from sourcebook.text.names import find_designations, find_names
from sourcebook.text.vocabulary import vocabulary


@pytest.mark.parametrize(
    ("text", "word", "held"),
    [
        ("Australia", "Austria", False),
        ("hypotension", "hypertension", False),
        ("低血压", "高血压", False),
        ("the cafés", "Cafe", True),
        ("she wrote it", "written", True),
        ("個人信\n息", "信息", True),
    ],
)
def test_a_text_holds_forms_of_its_words_and_no_lookalikes(text, word, held):
    assert vocabulary(text).holds(word) == held


def test_a_chinese_name_does_not_make_a_question_chinese():
    assert (language_of("Who founded 华为 and when?"), language_of("RFC 9110 取代了什么？")) == ("en", "zh")


def test_a_bound_is_no_denial():
    assert all(map(is_negated, ["It isn’t sent.", "不得收集"]))
    assert not any(map(is_negated, ["Note no more than five.", "没收违法所得"]))


def test_names_and_designations_are_found():
    assert [name.text for name in find_names("The Ada Lovelace Institute met in May.")] == ["Ada Lovelace Institute"]
    found = find_designations("RFC 2026 and 第三十条, in 2019")
    assert [(each.label, each.number) for each in found] == [("rfc", "2026"), ("条", "30")]


def test_cues_join_their_languages(tmp_path):
    file = tmp_path / "cues.yaml"
    file.write_text(
        "deny: {en: [no, never], zh: [不]}\nban: {en: ['%deny% dogs']}\nn: {en: {one: 1}, zh: {二: 2}}", "utf-8"
    )
    cues = Cues(file)
    assert cues["ban"].fullmatch("No dogs")
    assert (cues.words("deny"), cues.table("n")) == ({"no", "never", "不"}, {"one": 1, "二": 2})


def test_a_value_in_a_phrase_stays_text(tmp_path):
    (tmp_path / "zh.yaml").write_text("missing: 未找到{key}", "utf-8")
    assert Phrases(tmp_path).say("zh", "missing", key="{x}") == "未找到{x}"
