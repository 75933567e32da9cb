import pytest

from sourcebook.text.sentences import quotable, split_sentences


def test_sentences_end_at_stops_and_rows_but_not_at_wrapped_lines():
    text = "Dr. Lee charges at\n45 °C. It costs £2.30.\n\na | 1\nb | 2\n\n第一句。第二句"
    assert [text[start:end] for start, end in split_sentences(text)] == [
        "Dr. Lee charges at\n45 °C.",
        "It costs £2.30.",
        "a | 1",
        "b | 2",
        "第一句。",
        "第二句",
    ]


@pytest.mark.parametrize("before", [0, 150, 400])
def test_an_overlong_sentence_is_quoted_around_its_answer(before):
    text = "word " * before + "ANSWER" + " word" * (400 - before)
    start, end = quotable(text, (0, len(text)), (before * 5, before * 5 + 6), 600)
    assert end - start <= 600
    assert set(text[start:end].split()) == {"word", "ANSWER"}


@pytest.mark.parametrize(
    "sentences",
    [
        ["1.  Introduction", '   A client that sends a request (see RFC 9110, e.g. its "Host"\n   Header) MUST wait.'],
        ["   The rules for all of these fields are given in Section\n   4.2.", "   They are short."],
        ["It needs:", "- a key", "- a lock", "1. Turn it.", "(a) once"],
        ["Name | Acme Inc. Holdings. Since 1990", "Staff | 12"],
        ["The answer is no.", "See No. 5 and Fig. 2 by J. Smith."],
        [
            "第一章 总则",
            "第一条 为了保护个人信息权益，规范个人信息处理活动，促进\n个人信息合理利用，制定本法。",
            "（一）同意；",
        ],
    ],
)
def test_a_line_break_ends_a_sentence_unless_it_is_wrapping(sentences):
    text = "\n".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == [each.strip() for each in sentences]
