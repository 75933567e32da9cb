import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sourcebook.index.passages import cut, lead_ins
from sourcebook.parse.builder import Builder, Place, Span
from sourcebook.records.parsed import Cell
from sourcebook.text.tokens import count_tokens

WORDS = st.sampled_from(
    ["Cells", "age.", "Dr.", "3.5", "电池。", "容量", "😀", "\n", " ", " ", ";", "-" * 300, "x" * 900]
)


@given(st.lists(st.tuples(st.booleans(), st.lists(WORDS, max_size=120).map("".join)), max_size=6), st.integers(32, 80))
def test_passages_are_exact_spans_within_the_limit_and_lose_no_text(blocks, limit):
    builder = Builder("any")
    for is_code, text in blocks:
        builder.paragraph(text, "code" if is_code else "paragraph")
    document = builder.build()
    passages = cut(document, limit)
    assert all(p.text == document.text[p.start : p.end] and 0 < count_tokens(p.text) <= limit for p in passages)
    assert "".join("".join(p.text for p in passages).split()) == "".join(document.text.split())


def test_a_passage_keeps_to_its_clause_and_carries_the_path():
    builder = Builder("rules")
    builder.heading("Library rules")
    builder.heading("Loans", 2)
    builder.paragraph("第五条 每人可借十册。")
    builder.paragraph("第六条 借期为三十日。")
    passages = cut(builder.build(), 100)
    assert [(p.section, p.text) for p in passages] == [
        ("Library rules > Loans > 第五条", "第五条 每人可借十册。"),
        ("Library rules > Loans > 第六条", "第六条 借期为三十日。"),
    ]


def test_a_heading_with_nothing_under_it_stays_findable():
    builder = Builder("notice")
    builder.heading("Closed on Monday")
    builder.heading("Fees")
    builder.paragraph("None.")
    assert [p.text for p in cut(builder.build(), 100)] == ["Closed on Monday", "Fees\n\nNone."]


def test_front_matter_joins_the_text_after_it_where_both_fit():
    builder = Builder("notice")
    builder.paragraph("publisher: The Daily", "fields")
    builder.heading("New plant")
    builder.paragraph("It opens in May.")
    document = builder.build()
    assert [(p.section, p.text) for p in cut(document, 100)] == [("New plant", document.text)]
    assert len(cut(document, 8)) == 2


def test_a_paragraph_is_cut_where_its_page_ends_and_ocr_confidence_follows():
    builder = Builder("scan")
    builder.paragraph([Span("This ends page one. ", Place(1)), Span("This opens page two.", Place(2, None, 0.6))])
    assert [(p.page, p.ocr_confidence, p.text) for p in cut(builder.build(), 100)] == [
        (1, None, "This ends page one."),
        (2, 0.6, "This opens page two."),
    ]


def test_every_part_of_a_long_table_carries_its_caption_and_headers():
    builder = Builder("report")
    builder.paragraph("Results follow.")
    rows = [("Cell", "Retention"), *((f"A{n}", f"{n}%") for n in range(40))]
    cells = [Cell(row=r, col=c, text=text) for r, row in enumerate(rows) for c, text in enumerate(row)]
    builder.table(cells, caption="Table 2. After 1,000 cycles", header_rows=1)
    holding_rows = [p for p in cut(builder.build(), 40) if "%" in p.text]
    assert len(holding_rows) > 3
    for passage in holding_rows:
        assert "1,000 cycles" in passage.context and passage.context.endswith("Cell | Retention")
        assert all(line.count("|") == 1 for line in passage.text.split("\n"))


def test_rows_are_led_in_by_the_prose_above_them_on_their_own_page():
    builder = Builder("report")
    rows = [("Item", "2022"), ("Cash", "12")]
    cells = [Cell(row=r, col=c, text=text) for r, row in enumerate(rows) for c, text in enumerate(row)]
    for page, introduction in ((1, "Consolidated balance sheet"), (2, "")):
        builder.page = page
        builder.paragraph(introduction)
        builder.table(cells, header_rows=1)
    passages = cut(builder.build(), 100)
    led = [lead_in for passage, lead_in in zip(passages, lead_ins(passages), strict=True) if "Cash" in passage.text]
    assert ["balance sheet" in lead_in for lead_in in led] == [True, False]


def test_long_prose_is_cut_evenly_and_between_sentences():
    builder = Builder("essay")
    builder.paragraph("Dr. Wu of the U.S. Navy measured 3.5 volts. " * 8)
    passages = cut(builder.build(), 120)
    assert [p.text.count("volts.") for p in passages] == [4, 4]
    assert all(p.text.startswith("Dr. Wu") for p in passages)


def test_semantic_splitting_cuts_where_the_subject_changes():
    def embed(sentences):
        angles = np.array([0.01 * n**2 / 20 + (1.5 if "cat" in text else 0) for n, text in enumerate(sentences)])
        return np.stack([np.cos(angles), np.sin(angles)], axis=1)

    builder = Builder("essay")
    builder.paragraph(
        "The tax is due on the first day of May. " * 6 + "The cat sleeps on the mat for most of the day. " * 6
    )
    document = builder.build()
    assert len(cut(document, 300)) == 1
    assert [("tax" in p.text, "cat" in p.text) for p in cut(document, 300, embed)] == [(True, False), (False, True)]
