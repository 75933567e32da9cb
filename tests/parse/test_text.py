from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sourcebook.parse.formats import RECORD

CHINESE = "图书馆每天上午九点开门，下午六点关门。读者可以借阅十本书，借期为三十天。"
PIECES = [
    "\n",
    "\r\n",
    "\n\n",
    " ",
    "\u2028",
    "# ",
    "第一条 ",
    "1. ",
    "Name: ",
    "Word.",
    "a | b",
    "---",
    "|---|",
    "===",
    "\t",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join).filter(str.strip))
def test_a_record_is_stored_unchanged_and_covered_by_blocks(read_file, text):
    assert read_file("r.jsonl#a.pdf", text, RECORD).text == text


def test_header_lines_are_fields_and_stay_quotable(read_file, blocks):
    header = "Title: Versions\nAuthor: Ann Lee <ann@example.org>,\n  Bo Li\nCreated: 18-Mar-2013\nReplaces: 386"
    document = read_file("a.txt", f"{header}\n\nBody.")
    assert blocks(document) == [("fields", header), ("paragraph", "Body.")]
    assert (document.title, document.author, document.published) == ("Versions", "Ann Lee, Bo Li", date(2013, 3, 18))
    assert document.fields["replaces"] == "386"


def test_a_sentence_with_a_colon_is_no_header(read_file):
    assert read_file("a.txt", "Note: the pool is shut.\nIt opens in May.").fields == {}


def test_wrapped_lines_join_and_clauses_part(read_file, blocks):
    document = read_file("a.TXT", "Article 1. The pool\r\nis shut.\r\nArticle 2. Bring:\r\n1. A towel\r\n2. A cap\r\n")
    assert blocks(document)[0] == ("paragraph", "Article 1. The pool\nis shut.")
    assert [section.clause for section in document.sections] == ["Article 1", "Article 2"]
    assert blocks(document)[-1] == ("item", "2. A cap")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", CHINESE),
        ("big5", "圖書館每天上午九點開門，下午六點關門。讀者可以借閱十本書，借期為三十天。"),
        ("shift_jis", "図書館は毎日午前九時に開き、午後六時に閉まります。本は十冊まで借りられます。"),
        ("utf-16", CHINESE),
        ("utf-8-sig", CHINESE),
        ("cp1252", "The café’s “early” menu costs £5 – about €6."),
        ("utf-8", "plain " * 50_000 + "café"),
    ],
    ids=lambda value: value[:10],
)
def test_legacy_encodings(read_file, encoding, text):
    assert read_file("a.txt", text.encode(encoding)).text == text


def test_bytes_that_cannot_be_decoded_are_a_warning(read_file):
    assert "could not be decoded" in read_file("a.txt", b"caf\xe9 au lait", "text/plain; charset=utf-8").warnings[0]


PRINTED = """Harbour Working Group                    A. Lee
Request for Comments: 9999              May 2020

              Mooring Practice

Table of Contents

   1. Scope ..........................1
   Appendix A. Changes ...............3

1.  Scope

   This covers boats, as set out in
   Section 4. Other craft follow these steps:

   1.  Radio the office

Lee             Standards Track         [Page 1]
\f
RFC 9999        Mooring                 May 2020

   2.  Wait outside

1.1.  429 Berths

   Each berth has a number.

Lee             Standards Track         [Page 2]
\f
RFC 9999        Mooring                 May 2020

Appendix A.  Changes

   None.

Lee             Standards Track         [Page 3]
"""


@pytest.mark.parametrize("text", [PRINTED, PRINTED.replace("\n", "\r\n"), PRINTED.replace("\f", "")])
def test_only_the_left_edge_of_indented_text_has_headings_and_margins_are_marked(read_file, blocks, text):
    document = read_file("a.txt", text)
    assert document.title == "Mooring Practice"
    assert [section.path for section in document.sections[1:]] == [
        ("Table of Contents",),
        ("1. Scope",),
        ("1. Scope", "1.1. 429 Berths"),
        ("Appendix A. Changes",),
    ]
    assert [words[:3] for kind, words in blocks(document) if kind == "margin"] == ["Lee", "RFC", "Lee", "RFC", "Lee"]
    at = document.text.index("Each berth")
    assert [anchor.page for anchor in document.anchors_of(at, at + 1)] == [2]


def test_a_last_line_that_differs_in_more_than_a_page_number_is_no_footer(read_file):
    assert all(block.kind != "margin" for block in read_file("a.txt", "Nails\nTotal 12\fRope\nTotal 40").blocks)


def test_the_entries_of_contents_and_references_open_no_sections(read_file):
    text = (
        "目 录\n\n第一章 总则\n第二章 罚则\n\n第一章 总则\n\n第一条 适用本法。\n\n参考文献\n\n1. Lee A. Boats. 2020.\n"
    )
    paths = [section.path for section in read_file("a.txt", text).sections]
    assert paths == [("目 录",), ("第一章 总则",), ("第一章 总则", "第一条"), ("参考文献",)]
