"""What is read from a document's own words."""

from datetime import date

import pytest

from sourcebook.provenance.clauses import clause_at
from sourcebook.provenance.dating import read_dates
from sourcebook.provenance.headers import header_fields
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.provenance.references import own_identifiers, read_references
from sourcebook.provenance.status import read_status
from sourcebook.records.metadata import Metadata

PUBLISHED = date(2025, 11, 10)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("符合GB/T36276—2023和ＧＢ ３８０３１－２０２０的要求", ["GB/T 36276-2023", "GB 38031-2020"]),
        ("ISO/IEC 27001 : 2022, IEC 62660-1:2018 and EN 50604", ["ISO/IEC 27001:2022", "IEC 62660-1:2018", "EN 50604"]),
        ("see rfc7230, PEP\u00a00008 and PEP\n440.", ["RFC 7230", "PEP 8", "PEP 440"]),
        ("U.S. Patent No. 10,123,456 B2, EP3456789A1, CN112345678B", ["US 10123456", "EP 3456789", "CN 112345678"]),
        ("(doi:10.1000/xyz.123).", ["DOI 10.1000/xyz.123"]),
        ("本通知取代澜政办发[2021]14号文件", ["澜政办发〔2021〕14号"]),
        ("Regulation (EU) 2017/745 and Circular No. 12/3", ["Regulation 2017/745", "Circular 12/3"]),
        ("RFCs 2616, 2617 and 2818; Notice 4, 12 May", ["RFC 2616", "RFC 2617", "RFC 2818", "Notice 4"]),
        ("You may order 5 books, on a 16 GB 2024 card, for US 250,000.", []),
    ],
)
def test_identifiers_are_written_one_way(text, names):
    assert [mention.name for mention in find_identifiers(text)] == names


@pytest.mark.parametrize(
    ("title", "text", "names"),
    [
        ("Metadata", "PEP: 241\nTitle: Metadata", ["PEP 241"]),
        ("Bulletin 7: fares", "", ["Bulletin 7"]),
        ("Travel", "Document no: HR-POL-007\n\nBook early.", ["HR-POL-007"]),
        (None, "中华人民共和国国家标准\nGB/T 1234-2020\n代替 GB/T 1234-2010", ["GB/T 1234-2020"]),
        ("Fees", "Circular 23/41 sets the fees.", ["Circular 23/41"]),
        ("Amendment to Rule D-14", "", []),
        ("A guide to ISO 9001:2015", "", []),
        ("XK-200 data sheet", "", []),
    ],
)
def test_a_document_is_called_by_its_own_number_only(title, text, names):
    assert [mention.name for mention in own_identifiers(text, title, header_fields(text, {}))] == names


def references(text, title=None, own=()):
    found = read_references(text, title, header_fields(text, {}), list(own), PUBLISHED)
    return [(r.relation, r.target.name, *r.clauses) for r in found]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("This notice cancels and replaces Notice 4/22 and Notice 9/23.", ["Notice 4/22", "Notice 9/23"]),
        ("Bulletin 12 is hereby withdrawn.", ["Bulletin 12"]),
        ("This bulletin replaces the guidance set out in Safety Notice SN-4.", ["Notice SN-4"]),
        ("Replace “Never again” with “Next time”.", []),
        ("This supersedes guidance note GN 4.", ["Guidance GN 4"]),
        ("This notice replaces all previous notices, including Notice 14.", ["Notice 14"]),
        ("本办法替代2021年发布的《注册办法》。", ["注册办法"]),
        ("Rule K-2 is replaced by this rule.", ["Rule K-2"]),
        ("Fees rise next year. It supersedes Order No. 17, which was issued in 2019.", ["Order 17"]),
        ("From 1 March 2026, this guidance will replace our earlier Guidance G-7.", ["Guidance G-7"]),
        ("This second edition cancels and replaces the first edition (ISO 4210:2014).", ["ISO 4210:2014"]),
        ("This policy replaces the Remote Work Policy.", ["Remote Work Policy"]),
        ("These rules supersede the “Rules for readers”.", ["Rules for readers"]),
        ("This notice replaces our notice of 3 March 2024.", ["2024-03-03"]),
        ("This notice replaces the one issued on 3 March 2024.", ["2024-03-03"]),
        ("Supersedes: Circular 1/20; Circular 2/20", ["Circular 1/20", "Circular 2/20"]),
        ("This circular replaces Circular 3/21, and Circular 4/21 remains in force.", ["Circular 3/21"]),
        ("本办法自2026年1月1日起施行，《图书外借管理办法》同时废止。", ["图书外借管理办法"]),
        ("原澜交〔2020〕3号文件自本通知施行之日起废止。", ["澜交〔2020〕3号"]),
        ("2019年5月6日发布的《停车规定》（澜交〔2019〕8号）同时废止。", ["停车规定", "澜交〔2019〕8号"]),
        (
            "本文件代替GB/T 36276—2018《电力储能用锂离子电池》，与其相比有变化。",
            ["GB/T 36276-2018", "电力储能用锂离子电池"],
        ),
        ("代替 GB/T 1234-2010", ["GB/T 1234-2010"]),
        ("经研究，决定废止《夜间停车办法》。", ["夜间停车办法"]),
        ("Circular No. 4 is hereby revoked.", ["Circular 4"]),
        ("This notice supersedes Notices 4/22 and 9/23.", ["Notice 4/22", "Notice 9/23"]),
        ("This circular supersedes Circular 1/20 and 2/20.", ["Circular 1/20", "Circular 2/20"]),
        ("No part of Circular 4 is revoked.", []),
        ("Supersedes: n/a (first issue)\nSuperseded by: Not applicable", []),
        ("Superseded by | Date\nSuperseded by: TBD", []),
        ("This notice does not replace Notice 4/22.", []),
        ("If adopted, this rule will replace Rule D-14.", []),
        ("This proposal would supersede Circular 8/19.", []),
        ("This notice replaces the paper form described in Notice 4/22.", []),
        ("The replacement bus follows Rule D-14.", []),
        ("Some say that ISO 4210 replaces EN 14764.", []),
        ("本通知不取代澜交〔2020〕3号通知。", []),
        ("专家认为新规取代《夜间停车办法》。", []),
        ("代替：夜间停车办法", ["夜间停车办法"]),
        ("拟废止《夜间停车办法》。", []),
    ],
)
def test_named_replacements(text, names):
    assert references(text) == [("replaces", name) for name in names]


def test_a_document_can_name_its_own_successor():
    assert references("This notice has been superseded by Notice 5/25.") == [("replaced_by", "Notice 5/25")]
    assert references("本标准已被GB/T 1234-2020代替。") == [("replaced_by", "GB/T 1234-2020")]
    assert references("Obsoleted-By: 7230, 7231", own=["RFC 2616"]) == [
        ("replaced_by", "RFC 7230"),
        ("replaced_by", "RFC 7231"),
    ]


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (None, "This notice replaces section 4 of Rule D-14.", ("Rule D-14", "4")),
        (None, "Articles 3 to 5 of Circular 2/20 are repealed.", ("Circular 2/20", "3", "5", "4")),
        (None, "Articles 3 to 5 and 8 of Circular 2/20 are repealed.", ("Circular 2/20", "3", "5", "8", "4")),
        (None, "Clauses 4.1 to 4.3 of Circular 2/20 are repealed.", ("Circular 2/20", "4.1", "4.3", "4.2")),
        (None, "This notice replaces section 4(12) of Rule D-14.", ("Rule D-14", "4(12)")),
        (None, "In clause 4.2 of Policy HR-7, “12 days” is replaced by “15 days”.", ("Policy HR-7", "4.2“12 days”")),
        (None, "Rule 5 of the Parking Rules is amended to read: see section 9.", ("Parking Rules", "5")),
        ("Amendment to Rule D-14", "Section 2 now reads: “Keep it.” Section 3 is unchanged.", ("Rule D-14", "2")),
        ("关于修改《外借办法》的决定", "一、第五条修改为：“每次可借20册。第八条另有规定的除外。”", ("外借办法", "5")),
        ("关于修改《外借办法》的决定", "删去第十二条，第六条不变。", ("外借办法", "12")),
        (None, "将《外借办法》第五条第二款修改为“借期60天”。", ("外借办法", "5¶2")),
        (None, "《外借办法》第七条同时废止。", ("外借办法", "7")),
    ],
)
def test_an_amendment_names_its_clauses_and_replaces_nothing_else(title, text, expected):
    assert references(text, title) == [("amends", *expected)]


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        ("第四条 开放。第五条 依照第二条，可借HERE册。第六条 其他。", "5"),
        ("Article 4\nOpen.\nArticle 5\n1. Lend.\n2. Renew HERE.", "5"),
        ("1. Doors open at 9. 2. Loans last HERE days. 3. Fines apply.", "2"),
        ("4.1 Scope\nAll.\n4.2 Limits\nUp to HERE.", "4.2"),
        ("A preamble HERE.\n1. First.", None),
    ],
)
def test_the_clause_at_an_offset(text, clause):
    assert clause_at(text, text.index("HERE")) == clause


@pytest.mark.parametrize(
    ("text", "effective", "expires"),
    [
        ("This order comes into force on 1st February 2026 and expires on June 30, 2026.", "2026-02-01", "2026-06-30"),
        ("Effective date: 2026-03-01\nValid until: 31 December 2027\n\nPay here.", "2026-03-01", "2027-12-31"),
        ("Fares go up. The new fares take effect on Monday 5 January.", "2026-01-05", None),
        ("This notice applies from 1 December 2025 to 28 February 2026.", "2025-12-01", "2026-02-28"),
        ("This policy is effective immediately.", "2025-11-10", None),
        ("第九条 本办法自二〇二六年三月一日起施行，有效期五年。", "2026-03-01", "2031-02-28"),
        ("本通知自发布之日起执行，有效期至2026年12月31日。", "2025-11-10", "2026-12-31"),
        ("2025-10-28 发布    2026-07-01 实施\n\n范围", "2026-07-01", None),
        ("本办法自2026年1月1日起施行，原办法2025年12月31日失效。", "2026-01-01", None),
        ("The body was accredited in 2016. Its accreditation expires on 31 March 2026.", None, None),
        ("Permits issued under this notice expire on 31 March 2026.", None, None),
        ("A pass currently costs $68. A price of $74 takes effect on 1 February 2026.", None, None),
        ("The old law came into force on 1 May 1990.", None, None),
    ],
)
def test_effective_and_expiry_dates(text, effective, expires):
    found = read_dates(text, header_fields(text, {}), Metadata(published=PUBLISHED), changes_another=False)
    days = {name: str(each.day) for name, each in found.items()}
    assert (days.get("effective"), days.get("expires")) == (effective, expires)


def test_a_news_story_does_not_take_effect():
    known = Metadata(published=PUBLISHED, tier="press")
    assert read_dates("The ban takes effect on 1 May 2026.", [], known, changes_another=False) == {}


@pytest.mark.parametrize("text", ["Created: 12-Mar-2001\n\nText.", "请遵照执行。\n澜州市交通局\n2001年3月12日"])
def test_the_published_date_comes_from_a_header_or_a_signature(text):
    assert read_dates(text, header_fields(text, {}), Metadata(), changes_another=False)["published"].day == date(
        2001, 3, 12
    )


@pytest.mark.parametrize(
    ("title", "text", "status"),
    [
        ("Parking rules (draft)", "", "draft"),
        ("Draft borrowing policy", "", "draft"),
        ("Parking rules", "DRAFT\n\nPark here.", "draft"),
        ("Parking rules", "This is a consultation draft. Park here.", "draft"),
        ("外借办法（征求意见稿）", "", "draft"),
        ("Proposal: later hours", "Open until ten. The proposal was rejected on 3 May.", "rejected"),
        ("[Withdrawn] Notice 4/22", "", "withdrawn"),
        ("Notice 4/22", "This notice was revoked on 1 May 2024.", "repealed"),
        ("停车办法", "本办法已于2024年5月1日废止。", "repealed"),
        ("停车办法（已废止）", "", "repealed"),
        ("Parking rules", "Status: Final draft", "draft"),
        ("Parking rules", "Status: Published for comment", "draft"),
        ("Parking rules", "DRAFT 3 March 2025\nPark here.", "draft"),
        ("Parking rules", "a: 1\nb: 2\nc: 3\nd: 4\ndraft: true", "draft"),
        ("Parking rules", "title: Parking rules\ndraft: false", None),
        ("Parking rules", "This notice has been replaced.", "superseded"),
        ("Draft schema", "Status: Final", "adopted"),
        ("关于废止《停车办法》的通知", "", None),
        ("Draft beer sales rise", "More than 5,000 withdrawn books are on sale.", None),
        ("Rule D-14", "Section 4 of this rule is repealed. If this rule is withdrawn, we will say so.", None),
        ("Council approves budget", "An earlier proposal was rejected.", None),
    ],
)
def test_status(title, text, status):
    assert (read_status(text, title, header_fields(text, {})) or [None])[0] == status
