"""What the findings of several sources come to, with the built-in reader."""

from datetime import date

import pytest

from sourcebook.ingest.pipeline import ingest
from sourcebook.records.reports import Request
from sourcebook.reports.render import as_text
from sourcebook.reports.review import open_reviews
from sourcebook.research.run import research

STORY = (
    "Tessaly Motors will cut 1,250 jobs by the end of the year as demand for its vans slows, the company said. "
    "Most of the losses fall at its Renwick plant, where the night shift ends in July. Unions called for talks."
)
TRANSLATION = (
    "泰萨利汽车公司（Tessaly Motors）表示，由于货车需求放缓，将在年底前裁员1250人。"
    "裁员主要集中在伦威克工厂，该厂的夜班将于7月取消。工会呼吁进行谈判。"
)
MOORING = "Applications for a mooring are sent to the town clerk."
HELMET = "Visitors to the dock must wear a helmet."
CASES = {
    "country": ["The Velder pump is made in Austria.", "Velder makes its pump in Australia, at a new plant."],
    "illness": ["The main side effect of Corvatin is hypertension.", "Corvatin's main side effect is hypotension."],
    "figure": ["岚川大桥的总投资为100亿元。", "记者了解到，岚川大桥总投资达120亿元，明年通车。"],
    "spelling": ["The Orsk tunnel is 4.2 kilometres long.", "The Orsk tunnel has a length of 4,200 metres."],
    "rival": ["The Hale ferry carries 300 passengers. In winter the Hale ferry carries 220 passengers."],
    "undated": ["The Marlow lido charges £6 for a swim."],
    "first": [{"text": "The Penn toll is £4 for a car.", "published": "2024-03-01", "tier": "authoritative"}],
    **{
        tag: [
            {"text": text, "published": day, "publisher": "Ferry Trust", "tier": "authoritative"}
            for text, day in (("The toll for a car on the Penn bridge is £4.", "2022-01-10"), (later, "2025-04-01"))
        ]
        for tag, later in {
            "reworded": "From 1 May 2025, motorists will pay £6 to cross the river.",
            "unrelated": "From 1 May 2025, a dog licence costs £20.",
        }.items()
    },
    **{
        tag: [
            {"text": text, "published": day, "publisher": "Ferry Trust", "tier": "authoritative"}
            for text, day in zip(texts, ("2022-01-10", "2025-04-01"), strict=True)
        ]
        for tag, texts in {
            "moved": (MOORING, "Boat owners who want a berth should now write to the harbour master instead."),
            "beside": (MOORING, "Mooring ropes must now be made of hemp."),
            "added": (HELMET, "Visitors to the dock must now also wear gloves."),
            "swapped": (HELMET, "Visitors to the dock must now wear gloves."),
            "ended": (
                "Visitors to the dock must wear a helmet.",
                "The old rule no longer holds. Visitors to the dock must now also wear gloves.",
            ),
            "added_zh": ("读者办理借书证须出示身份证。", "即日起，读者办理借书证还须出示居住证。"),
            "aside": (HELMET, "Visitors to the dock must now wear a cap, and must also sign the register."),
            "free": ("青岚公园的门票为每人20元。", "自2025年5月1日起，青岚公园不再收取门票。"),
        }.items()
    },
    "thrice": [
        {"text": text, "published": f"{year}-01-10", "publisher": "Ferry Trust", "tier": "authoritative"}
        for year, text in {
            2022: HELMET,
            2023: "Visitors to the dock must now also wear gloves.",
            2024: "Visitors to the dock must now wear boots.",
        }.items()
    ],
    "rough": [{"text": "The Penn toll is £4 for a car.", "effective": "2025"}],
    "translated": [STORY, TRANSLATION],
    "reprint": [
        {"text": f"(Harbour Wire) {STORY}", "published": "2025-04-09", "publisher": "Echo", "tier": "press"},
        {"text": STORY, "published": "2025-04-08", "publisher": "Harbour Wire", "tier": "press"},
    ],
    "reasons": [
        "The Ardle weir was removed because it kept salmon from their spawning grounds upstream.",
        "The Ardle weir was removed because its repair would have cost the council too much money.",
    ],
}
RECORDS = [
    {"id": f"{tag}{number}", "tags": [tag], "publisher": f"{tag} {number}"}
    | (text if isinstance(text, dict) else {"text": text})
    for tag, texts in CASES.items()
    for number, text in enumerate(texts)
]


@pytest.mark.parametrize(
    ("tag", "question", "answers"),
    [
        ("country", "In which country is the Velder pump made?", {"Austria", "Australia"}),
        ("illness", "What is the main side effect of Corvatin?", {"hypertension", "hypotension"}),
        ("figure", "岚川大桥的总投资是多少？", {"100亿元", "120亿元"}),
    ],
)
def test_answers_that_only_look_alike_conflict_and_go_to_review(shelf, tag, question, answers):
    report = shelf.ask(question, tag)
    assert report.status == "conflict"
    assert {side.answer for side in report.conflicts[0].sides} == answers
    assert [review.conflict.id for review in open_reviews(shelf.catalog, report.report_id)] == [report.conflicts[0].id]


def test_another_figure_does_not_support_the_one_in_the_question(shelf):
    report = shelf.ask("岚川大桥的总投资是100亿元吗？", "figure")
    supporting = [each.quote for each in report.evidence if each.relation == "supports"]
    assert not any("100亿" in a and "120亿" in b for a in supporting for b in supporting)
    assert report.status == "conflict"


def test_one_figure_in_two_units_is_agreement(shelf):
    assert "2 independent origins agree" in shelf.ask("How long is the Orsk tunnel?", "spelling").conclusion


def test_two_explanations_are_no_conflict(shelf):
    report = shelf.ask("Why was the Ardle weir removed?", "reasons")
    assert (report.status, len(report.evidence)) == ("answered", 2)
    assert "agree" not in report.conclusion


def test_a_rival_that_fits_less_well_is_shown(shelf):
    report = shelf.ask("How many passengers does the Hale ferry carry?", "rival")
    assert report.answer == "300"
    assert any("220" in each.quote and "another answer" in (each.note or "") for each in report.evidence)


def test_an_undated_document_is_not_said_to_be_in_force(shelf):
    report = shelf.ask("How much does the Marlow lido charge for a swim?", "undated")
    assert (report.answer, report.evidence[0].validity) == ("£6", "unknown")
    assert "date unknown" in report.conclusion
    assert "standing unknown" in " ".join(as_text(report).split())


def test_an_undated_document_does_not_settle_a_day_before_it_was_seen(shelf):
    question = "How much does the Marlow lido charge for a swim?"
    then, now = (shelf.ask(question, "undated", as_of=day) for day in (date(2015, 1, 1), date.today()))
    assert (then.status, now.status) == ("partial", "answered")
    assert "not known whether this held on 2015-01-01" in then.gaps[0]


def test_a_later_notice_in_other_words_is_not_passed_over(shelf):
    reworded, unrelated = (
        shelf.ask("What is the toll for a car on the Penn bridge?", t) for t in ("reworded", "unrelated")
    )
    assert (reworded.status, "motorists will pay £6" in reworded.conclusion) == ("partial", True)
    assert (unrelated.status, unrelated.answer) == ("answered", "£4")


@pytest.mark.parametrize(
    ("tag", "question", "status"),
    [
        ("moved", "To whom are applications for a mooring sent?", "partial"),
        ("beside", "To whom are applications for a mooring sent?", "answered"),
        ("free", "青岚公园的门票是多少元？", "partial"),
    ],
)
def test_a_later_notice_needs_no_figure_to_change_a_rule(shelf, tag, question, status):
    report = shelf.ask(question, tag)
    assert (report.status, CASES[tag][1]["text"] in report.conclusion) == (status, status == "partial")


def test_a_later_notice_that_adds_a_duty_keeps_the_earlier_one(shelf):
    added, swapped = (shelf.ask("What must visitors to the dock wear?", tag) for tag in ("added", "swapped"))
    chinese = shelf.ask("读者办理借书证须出示什么？", "added_zh")
    assert ("helmet" in added.answer, "gloves" in added.answer, swapped.answer) == (True, True, "gloves")
    assert shelf.ask("What must visitors to the dock wear?", "ended").answer == "gloves"
    assert "身份证" in chinese.answer and "居住证" in chinese.answer
    assert {each.validity for each in (*added.evidence, *chinese.evidence)} == {"in_force"}


@pytest.mark.parametrize(
    ("tag", "question", "new", "old"),
    [
        ("aside", "What must visitors to the dock wear?", "cap", "helmet"),
        ("thrice", "What must visitors to the dock wear?", "boots", "gloves"),
    ],
)
def test_an_also_elsewhere_keeps_no_replaced_rule(shelf, tag, question, new, old):
    answer = shelf.ask(question, tag).answer
    assert (new in answer, old in answer) == (True, False)


def test_a_year_of_taking_effect_settles_no_day_within_it(shelf):
    days = (date(2025, 3, 1), date(2026, 1, 1))
    within, after = (shelf.ask("How much is the Penn toll for a car?", "rough", as_of=day) for day in days)
    assert (within.status, within.evidence[0].validity, after.status) == ("partial", "unknown", "answered")
    assert "(effective 2025)" in after.conclusion


def test_a_translation_is_no_second_origin(shelf):
    report = research(shelf.catalog, Request(question="Tessaly Motors job cuts", kind="study", tags=["translated"]))
    assert "Documents quoted: 2. Independent origins: 1." in report.conclusion


def test_an_original_is_credited_ahead_of_its_reprint(shelf):
    report = shelf.ask("How many jobs will Tessaly Motors cut?", "reprint")
    assert [each.publisher for each in report.evidence] == ["Harbour Wire", "Echo"]
    assert "according to Harbour Wire" in report.conclusion


def test_a_question_from_before_the_first_notice_is_told_so(shelf):
    report = shelf.ask("How much is the Penn toll for a car?", "first", as_of=date(2023, 1, 1))
    assert report.answer is None
    assert any("applies from 2024-03-01" in gap for gap in report.gaps)


def test_old_text_is_cited_with_a_notice_when_its_update_cannot_be_read(own_shelf, tmp_path):
    from docx import Document

    file, document = tmp_path / "fees.docx", Document()
    document.add_paragraph("The Marlow lido charges £6 for a swim.")
    document.save(file)
    ingest(own_shelf.catalog, [str(file)])
    file.write_bytes(file.read_bytes()[:400])
    ingest(own_shelf.catalog, [str(file)])
    report = own_shelf.ask("How much does the Marlow lido charge for a swim?", as_of=date.today())
    assert report.answer == "£6"
    assert "the update could not be read" in report.conclusion
