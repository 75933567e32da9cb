"""An amendment replaces the part of a clause that it names, and no more."""

from datetime import date
from importlib import import_module

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import select, update
from tests.provenance.shelving import profile_of, shelve

from sourcebook.catalog.tables.provenance import references
from sourcebook.provenance import validity
from sourcebook.provenance.rating import rate_pending
from sourcebook.provenance.references import read_references
from sourcebook.provenance.validity import standing_at
from sourcebook.records.profiles import Change, Standing

CHINESE = """第五条 读者凭证借书，每次十册。

借期为三十日。
到期可以续借。

下列资料不外借：

（一）古籍；

（二）地图；

（三）报纸。

逾期的，暂停借阅。

第六条 遗失的，照价赔偿。

第七条 馆内禁止吸烟。"""
ENGLISH = """Section 2. Boats moor bow first.

Section 4. A visitor must:
(a) report on arrival, subject to paragraph (c);
(b) pay within 30 days; and
(c) show a lamp at night.

Section 5. (1) Fuel is sold at noon. (2) Water is free.

Section 6. Slipways cost £4. Cranes cost £9."""
SHIFT = "The following sections are renumbered accordingly."
WORDS = ("十册", "三十日", "续借", "古籍", "地图", "报纸", "暂停", "赔偿", "吸烟")
WORDS += ("bow", "report", "pay", "lamp", "Fuel", "Water", "Slipways", "Cranes")


def validities(amendment, text):
    title = "Amendment to Notice 4/22" if text.isascii() or "£" in text else "关于修改《外借办法》的决定"
    changes = [
        Change(name="it", version="v", since=date.min, clauses=each.clauses, stated_in="v", start=0, end=0)
        for each in read_references(amendment, title, [], [], None)
    ]
    standing = Standing(validity="in_force", amended_by=tuple(changes))
    found = {word: standing_at(standing, text, text.index(word)).validity for word in WORDS if word in text}
    return {word: validity for word, validity in found.items() if validity != "in_force"}


@pytest.mark.parametrize(
    ("amendment", "replaced"),
    [
        ("将第五条第二款修改为：“借期为六十日。”", "三十日 续借"),
        ("删去第五条第一款、第四款。", "十册 暂停"),
        ("将第五条第三款第（二）项修改为：“（二）手稿；”", "地图"),
        ("删去第五条第三款第一项、第三项。", "古籍 报纸"),
        ("删去第五条第（一）项至第（三）项。", "古籍 地图 报纸"),
        ("一、将第五条第一款修改为：“每次二十册。”\n\n第四款修改为：“逾期的，依照第二款处理。”", "十册 暂停"),
        ("将第五条改为第七条，第二款改为第四款，修改为：“借期为六十日。”", "三十日 续借"),
        ("将第五条第一款中的“十册”修改为“二十册”，第四款中的“暂停”修改为“停止”。", "十册 暂停"),
        ("将第五条中的“三十日”修改为“六十日”。", "三十日"),
        ("十、将第六条修改为第八条，第七条改为第九条。", ""),
        ("将第六条修改为第八条：\n\n“遗失的，加倍赔偿。”", "赔偿"),
        ("将第六条修改为：“遗失的，加倍赔偿。”", "赔偿"),
        ("Section 4(b) is amended to read: “pay at once”.", "pay"),
        ("Sections 4(a) and (c) are deleted.", "report lamp"),
        ("Sections 4(a), 4(c) and 6 are deleted.", "report lamp Slipways Cranes"),
        ("Paragraphs (a) to (c) of section 4 are deleted.", "report pay lamp"),
        ("Paragraph 2 of section 5 is deleted.", "Water"),
        ("In section 5, paragraph 1 is deleted.", "Fuel"),
        ("Section 4 is amended as follows:\n\n(a) Paragraph (c) is deleted.", "lamp"),
        ("In section 6, “£9” is replaced by “£12”.", "Cranes"),
        ("Section 5 is amended to read: “Fuel is sold under paragraph (b).”", "Fuel Water"),
    ],
)
def test_only_the_named_part_is_superseded(amendment, replaced):
    text = CHINESE if "第" in amendment else ENGLISH
    assert validities(amendment, text) == dict.fromkeys(replaced.split(), "superseded")


LETTERED = (
    "Section 4. Boats moor bow first.\n\nSection 4A. Visitors must:\n(a) report; and\n(b) pay.\n\n"
    "Section 4B. Show a lamp.\n\nSection 4C. Fuel is sold.\n\nSection 5. Water is free.\n\n"
    "Section 5 bis. Cranes cost £9."
)
LETTERED_CHINESE = (
    "第五条 每次十册。\n第五条之一 古籍不外借。\n第五条之二 地图不外借。\n第五条之三 报纸不外借。\n第六条 照价赔偿。"
)


@pytest.mark.parametrize(
    ("amendment", "replaced", "in_doubt"),
    [
        ("Section 4A is deleted.", "report pay", ""),
        ("Section 4 is deleted.", "bow", ""),
        ("Section 4a(b) is deleted.", "pay", ""),
        ("Section 5bis is deleted.", "Cranes", ""),
        ("Sections 4A to 4C are deleted.", "report pay lamp Fuel", ""),
        ("Sections 4 to 4B are deleted.", "bow report pay lamp", ""),
        ("Sections 4 to 5 are deleted.", "bow Water", "report pay lamp Fuel"),
        ("Section 5\nbis is deleted.", "Cranes", ""),
        ("删去第五条之二。", "地图", ""),
        ("删去第5条之2。", "地图", ""),
        ("删去第五条之一、之三。", "古籍 报纸", ""),
        ("删去第五条之一至之三。", "古籍 地图 报纸", ""),
        ("将第五条修改为：“每次二十册。”", "十册", ""),
        ("删去第五条之一至第五条之三。", "古籍 地图 报纸", ""),
    ],
)
def test_a_lettered_clause_is_not_its_neighbour(amendment, replaced, in_doubt):
    expected = dict.fromkeys(replaced.split(), "superseded") | dict.fromkeys(in_doubt.split(), "unknown")
    assert validities(amendment, LETTERED_CHINESE if "第" in amendment else LETTERED) == expected


@pytest.mark.parametrize("stray", ["The fuse is rated: 13A.", "Go to gate no. 2B."])
def test_a_lettered_number_out_of_sequence_begins_no_clause(stray):
    text = f"3. Boats moor bow first.\n4. {stray} Show a lamp.\n5. Water is £1."
    assert validities("Section 4 is deleted.", text) == {"lamp": "superseded"}


def test_a_citation_puts_no_lettered_heading_out_of_sequence():
    text = "Section 4. Moor bow first. Section 5 applies.\nSection 4A. Show a lamp.\nSection 5. Water is £1."
    assert validities("Section 4A is deleted.", text) == {"lamp": "superseded"}


@pytest.mark.parametrize(
    ("amendment", "text", "in_doubt"),
    [
        ("删去第五条第二款。", "第五条 每次十册。借期为三十日。\n第六条 照价赔偿。", "十册 三十日"),
        ("Section 6(b) is deleted.", ENGLISH, "Slipways Cranes"),
        ("Section 6 is deleted.", "Slipways cost £4.", "Slipways"),
        ("删去第六条之二。", "第六条 下列不外借：\n（一）古籍；\n（二）地图。\n第七条 照价赔偿。", "古籍 地图"),
        ("Section 4b is deleted.", ENGLISH, "report pay lamp"),
        ("Section 4B is deleted.", "Section 4. Visitors:\nA. report.\nB. pay.\nSection 5. Water.", "report pay"),
        ("Section 4A is deleted.", "Section 4. Moor bow first.\nSection 4-A. Show a lamp.", "bow lamp"),
        ("删去第五条之一。", "第五条 每次十册。\n第五条 之一 古籍不外借。\n第六条 照价赔偿。", "十册 古籍"),
        ("Section 4A is deleted.", "4. Boats moor bow first.\n4A Show a lamp\n5. Water is £1.", "bow lamp"),
    ],
)
def test_a_part_that_the_text_does_not_show_leaves_its_clause_unknown(amendment, text, in_doubt):
    assert validities(amendment, text) == dict.fromkeys(in_doubt.split(), "unknown")


@pytest.mark.parametrize(
    ("first", "second", "replaced", "in_doubt"),
    [
        (
            "Section 6 is renumbered as section 7. Section 5 becomes section 6.",
            "Section 6 is deleted.",
            "Fuel Water",
            "",
        ),
        (f"A new section 3 is inserted: “Dogs are led.” {SHIFT}", "Section 5(b) is deleted.", "pay", ""),
        (f"A new section 4 is inserted: “Dogs are led.” {SHIFT}", "Section 4 is deleted.", "", ""),
        (
            "Section 2 is deleted and sections 4 to 6 are renumbered as sections 3 to 5.",
            "Section 5 is deleted.",
            "bow Slipways Cranes",
            "",
        ),
        ("Section 2 is deleted.", "Section 6 is deleted.", "bow Slipways Cranes", ""),
        ("A new section 4A is inserted: “Dogs are led.”", "Section 5 is deleted.", "Fuel Water", ""),
        ("A new section 4A is inserted: “Dogs are led.”", "Section 4A is deleted.", "", ""),
        ("A new section 4 bis is inserted after section 4: “Dogs are led.”", "Section 5 is deleted.", "Fuel Water", ""),
        ("在第五条后增加一条，作为第五条之一：“可以预约。”", "删去第六条。", "赔偿", ""),
        ("Section 4(c) is relettered as (b).", "Section 4(b) is deleted.", "", "report pay lamp"),
        (SHIFT, "Section 6 is deleted.", "", "bow report pay lamp Fuel Water Slipways Cranes"),
        (
            "一、增加一条，作为第六条：“可以预约。”\n二、将第六条改为第七条，第七条改为第八条。",
            "删去第七条。",
            "赔偿",
            "",
        ),
        ("增加一条，作为第二条：“可以预约。”\n此外，对条文顺序作相应调整。", "删去第六条第四款。", "暂停", ""),
        ("The following section adds a rule for dogs.", "Section 5 is deleted.", "Fuel Water", ""),
        ("删去第二条。", "删去第六条。", "", "赔偿 吸烟"),
        ("第五条增加一款，作为第二款：“可以预约。”", "将第五条第三款中的“续借”修改为“再借”。", "", "续借"),
    ],
)
def test_a_second_amendment_goes_by_the_numbers_of_the_first(catalog, first, second, replaced, in_doubt):
    text, title = (CHINESE, "图书外借办法") if "第" in second else (ENGLISH, "Notice 4/22: mooring")
    change = "关于修改《图书外借办法》的决定" if "第" in second else "Amendment to Notice 4/22"
    texts = zip((title, change, change), (text, first, second), strict=True)
    shelve(catalog, *({"id": n, "title": a, "text": b, "published": f"202{n}-01-01"} for n, (a, b) in enumerate(texts)))
    profile = profile_of(catalog, "0")
    standing = validity.validities(catalog, [profile], date(2025, 1, 1))[profile.version]
    found = {word: standing_at(standing, text, text.index(word)).validity for word in WORDS if word in text}
    expected = dict.fromkeys(replaced.split(), "superseded") | dict.fromkeys(in_doubt.split(), "unknown")
    assert {word: state for word, state in found.items() if state != "in_force"} == expected


def test_a_bare_lettered_clause_may_be_an_item_of_the_one_that_is_deleted():
    text = "4. Boats moor bow first.\n4A. Show a lamp.\n5. Water is £1."
    assert validities("Section 4 is deleted.", text) == {"bow": "superseded", "lamp": "unknown"}


def test_an_amendment_s_wording_lapses_with_the_next_amendment_of_its_clause(catalog):
    first = "Section 2 is amended to read: “Boats moor stern first.”\n\nSection 5 is amended to read: “Fuel is free.”"
    first += "\n\nSection 6 is amended to read: “(1) Slipways cost £5. (2) Cranes cost £9.”"
    titles = ("Notice 4/22: mooring", "Amendment to Notice 4/22", "Amendment to Notice 4/22")
    texts = zip(titles, (ENGLISH, first, "Sections 5 and 6(2) are deleted."), strict=True)
    shelve(catalog, *({"id": n, "title": a, "text": b, "published": f"202{n}-01-01"} for n, (a, b) in enumerate(texts)))
    profile = profile_of(catalog, "1")
    before, after = (validity.validities(catalog, [profile], date(y, 6, 1))[profile.version] for y in (2021, 2022))
    places = [first.index(word) for word in ("stern", "Fuel", "Cranes")]
    assert {standing_at(before, first, place).validity for place in places} == {"in_force"}
    assert [standing_at(after, first, place).validity for place in places] == ["in_force", "superseded", "unknown"]


DOGS = f"Section 2 is amended to read: “Boats moor stern first.” A new section 3 is inserted: “Dogs are led.” {SHIFT}"
BOOKING = (
    "一、增加一条，作为第二条：“可以预约。”\n\n二、第五条增加一款，作为第二款：“可以代借。”\n\n条文顺序作相应调整。"
)


@pytest.mark.parametrize(
    ("amendments", "expected"),
    [
        ((DOGS, "Section 3 is deleted."), {"stern": "in_force", "Dogs": "superseded"}),
        ((DOGS, "Section 2 is deleted."), {"stern": "superseded", "Dogs": "in_force"}),
        ((DOGS, "Section 5 is deleted."), {"stern": "in_force", "Dogs": "in_force"}),
        ((f"Section 1 is deleted. {SHIFT}", DOGS, "Section 3 is deleted."), {"Dogs": "superseded"}),
        ((DOGS, f"Section 1 is deleted. {SHIFT}", "Section 3 is deleted."), {"Dogs": "in_force"}),
        ((DOGS, f"Section 1 is deleted. {SHIFT}", "Section 2 is deleted."), {"Dogs": "superseded"}),
        (
            (DOGS, "Section 3 is amended to read: “Cats are carried.”", "Section 3 is deleted."),
            {"Dogs": "superseded", "Cats": "superseded"},
        ),
        (("A new section 4A is inserted:\n\n“Dogs are led.”", "Section 4A is deleted."), {"Dogs": "superseded"}),
        (("A new section 4A is inserted:\n\n“Dogs are led.”", "Section 4 is deleted."), {"Dogs": "in_force"}),
        (("在第五条后增加一条，作为第五条之一：“可以预约。”", "删去第五条之一。"), {"预约": "superseded"}),
        (("在第五条后增加一条，作为第五条之一：“可以预约。”", "删去第五条。"), {"预约": "in_force"}),
        (("A new section 7 is inserted:\n\nDogs are led.", "Section 7 is deleted."), {"Dogs": "unknown"}),
        ((BOOKING, "删去第二条。"), {"预约": "superseded", "代借": "in_force"}),
        ((BOOKING, "删去第六条。"), {"预约": "in_force", "代借": "unknown"}),
    ],
)
def test_what_an_amendment_inserted_lapses_with_the_next_amendment_of_it(catalog, amendments, expected):
    text, title = (CHINESE, "图书外借办法") if "第" in amendments[0] else (ENGLISH, "Notice 4/22: mooring")
    change = "关于修改《图书外借办法》的决定" if text is CHINESE else "Amendment to Notice 4/22"
    texts = [(title, text), *((change, each) for each in amendments)]
    shelve(catalog, *({"id": n, "title": a, "text": b, "published": f"202{n}-01-01"} for n, (a, b) in enumerate(texts)))
    found = {}
    for number, own in enumerate(amendments, 1):
        [standing] = validity.validities(catalog, [profile_of(catalog, str(number))], date(2025, 1, 1)).values()
        found |= {word: standing_at(standing, own, own.index(word)).validity for word in expected if word in own}
    assert found == expected


def test_a_reprint_of_an_amendment_is_no_second_amendment(catalog):
    first = f"Section 2 is deleted. {SHIFT}\n\nSection 6 is amended to read: “Slipways and cranes cost £5 a day.”"
    titles = ("Notice 4/22: mooring", "Amendment to Notice 4/22", "Amendment to Notice 4/22")
    texts = zip(titles, (ENGLISH, first, first), strict=True)
    shelve(catalog, *({"id": n, "title": a, "text": b, "published": f"202{n}-01-01"} for n, (a, b) in enumerate(texts)))
    text, amendment = validity.validities(catalog, [profile_of(catalog, n) for n in "01"], date(2025, 1, 1)).values()
    assert {name for change in text.amended_by for name in change.clauses} == {"2", "6"}
    assert amendment.amended_by == ()


def test_an_amendment_in_the_stock_words_of_the_last_is_no_reprint(catalog):
    stock = (
        "The harbour board, having heard the owners of boats and the traders of the town, has resolved as follows.\n\n"
        "Section 6 is amended to read: “Slipways and cranes are booked at the {} office, on the day before their use.”"
    )
    titles = ("Notice 4/22: mooring", "Amendment to Notice 4/22", "Amendment to Notice 4/22")
    texts = zip(titles, (ENGLISH, stock.format("ferry"), stock.format("customs")), strict=True)
    shelve(catalog, *({"id": n, "title": a, "text": b, "published": f"202{n}-01-01"} for n, (a, b) in enumerate(texts)))
    [first] = validity.validities(catalog, [profile_of(catalog, "1")], date(2025, 1, 1)).values()
    assert standing_at(first, stock, stock.index("Slipways")).validity == "superseded"


@pytest.mark.parametrize("migration", ["0021_read_amendments_again", "0024_read_lettered_clauses"])
def test_an_upgrade_reads_a_stored_amendment_again(catalog, migration):
    shelve(catalog, {"id": "change", "title": "Amendment to Notice 4/22", "text": "Section 4(b) is deleted."})
    with catalog.write() as connection, Operations.context(MigrationContext.configure(connection)):
        connection.execute(update(references).values(clauses=["4"]))
        import_module(f"sourcebook.catalog.migrations.versions.{migration}").upgrade()
    rate_pending(catalog)
    with catalog.read() as connection:
        assert connection.scalars(select(references.c.clauses)).all() == [["4(b)"]]
