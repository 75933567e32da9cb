import io
import json
import re
import subprocess
import sys
import zipfile
from datetime import date
from pathlib import Path

import docx
import pytest
from tests.llm_server import scripted

from sourcebook.catalog import Catalog
from sourcebook.records.drafts import LONGEST_DRAFT
from sourcebook.records.errors import RefusedError
from sourcebook.reports.comments import with_comments
from sourcebook.reports.render import as_markdown, as_text
from sourcebook.research import read
from sourcebook.research.factcheck import check, check_request
from sourcebook.settings.llm import LlmSettings

OLD = """RFC 9801: Ferry Signals

1. Horn

A ferry must sound its horn for 3 seconds before it leaves the pier.

2. Lamps

A ferry must show a green lamp on the starboard side.
"""
NEW = """RFC 9802: Ferry Signals

This document obsoletes RFC 9801.

1. Horn

A ferry must sound its horn for 5 seconds before it leaves the pier.

2. Lamps

A ferry must show a green lamp on the starboard side.

3. Flags

A ferry may fly the harbour flag in daylight.
"""
CREW = (
    "# Crew\n\nMara Lind joined Holm Ferries in 2019. She was made captain of the Skarn route on 3 May 2021.\n\n"
    + "".join(f"# Route {n}\n\nThe captain of route {n} was made so by Holm Ferries.\n\n" for n in range(12))
    + "# Galley\n\nThe cook may not:\n\n(a) fry fish;\n\n(b) sell wine.\n"
)
RECORDS = [
    {"id": "old", "title": "RFC 9801: Ferry Signals", "text": OLD, "published": "2019-01-01", "tags": ["signals"]},
    {"id": "new", "title": "RFC 9802: Ferry Signals", "text": NEW, "published": "2023-01-01", "tags": ["signals"]},
    {"id": "hands", "text": "每艘渡轮应当配备一人以上九人以下的船员。", "tags": ["count"]},
    {"id": "post", "text": "The Holm ferry carries 120 passengers.", "publisher": "Holm Post", "tags": ["seats"]},
    {
        "id": "times",
        "text": "Built of steel, the Holm ferry carries 150 passengers.",
        "publisher": "Skarn Times",
        "tags": ["seats"],
    },
    {"id": "zh", "text": "渡轮的成人票价为四元。乘客不得携带宠物上船。", "tags": ["zh"]},
    {"id": "a", "text": "The Tenant must not sublet the premises. Rent is due monthly.", "tags": ["lease"]},
    {"id": "b", "text": "The Tenant may sublet the premises.", "tags": ["lease"]},
    {"id": "c", "text": "The Landlord paints the hall every spring.", "tags": ["lease"]},
    {"id": "code", "text": "The ferry's log must be encoded in UTF-8.", "tags": ["code"]},
    *(
        {"id": name, "title": f"Toll Rules {name}", "text": f"The toll for a car is £{toll}.", "tags": ["toll"], **more}
        for name, toll, more in (("v1", 4, {"published": "2020-01-01"}), ("v2", 6, {}))
    ),
    *(
        {"id": day, "text": text, "published": day, "publisher": "Ferry Trust", "tags": ["bridge"]}
        for day, text in (
            ("2022-01-10", "The toll for a car on the Penn bridge is £4."),
            ("2025-04-01", "From 1 May 2025, motorists will pay £6 to cross the river."),
        )
    ),
    {"id": "crew", "text": CREW, "tags": ["crew"]},
]
HORN = "A ferry must sound its horn for {} seconds before it leaves the pier."
LAMP = "ferry must show a green lamp on the starboard side"
VERDICTS = {
    HORN.format(5): "supported",
    HORN.format(9): "contradicted",
    HORN.format(3): "outdated",
    f"A {LAMP}.": "supported",
    "A ferry must fly the harbour flag in daylight.": "contradicted",
    "Every ferry carries a trained cook.": "not_found",
    f"According to RFC 9802, Section 2, a {LAMP}.": "supported",
    f"According to RFC 9802, Section 3, a {LAMP}.": "contradicted",
    f"According to RFC 9801, a {LAMP}.": "outdated",
    f"According to RFC 9999, a {LAMP}.": "not_found",
    f'RFC 9802 says that "a {LAMP}".': "supported",
    'RFC 9802 says that "a ferry must display a green lamp on the starboard side".': "contradicted",
    'RFC 9802 says that "every ferry carries a trained cook".': "contradicted",
}


def checked(catalog, text, *tags, use="draft", as_of=date(2025, 9, 1)):
    return check(catalog, check_request(catalog, text.encode(), None, use, tags=tags, as_of=as_of))


@pytest.fixture(scope="module")
def report(shelf):
    return checked(shelf.catalog, "# Signals\n\n" + "\n\n".join(VERDICTS), "signals")


def quotes(report, check):
    return [evidence.quote for key in check.evidence for evidence in report.evidence if evidence.id == key]


def test_each_statement_gets_its_verdict_in_the_draft_s_order(report):
    assert [(check.text, check.verdict) for check in report.checks] == list(VERDICTS.items())
    assert all(report.draft[check.start : check.end] == check.text for check in report.checks)
    assert all({"old": OLD, "new": NEW}[e.document][e.start : e.end] == e.quote for e in report.evidence)


def test_the_words_at_fault_stand_beside_what_is_in_force(report):
    wrong, outdated = report.checks[1:3]
    assert (wrong.at_fault, quotes(report, wrong)) == ("9 seconds", [HORN.format(5)])
    assert (outdated.at_fault, outdated.replaced_by) == ("3 seconds", "RFC 9802")
    assert quotes(report, outdated) == [HORN.format(5), HORN.format(3)]
    assert report.checks[9].unchecked == ("RFC 9999",)
    for text in (as_text(report), as_markdown(report)):
        assert f"OUTDATED: {HORN.format(3)}" in text
        assert "At fault: “3 seconds”" in text


def test_a_number_within_a_name_is_at_fault_with_that_name(shelf):
    (wrong,) = checked(shelf.catalog, "The ferry's log must be encoded in UTF-16.", "code").checks
    assert (wrong.verdict, wrong.at_fault) == ("contradicted", "UTF-16")


def test_a_rule_that_may_not_yet_have_changed_makes_it_disputed(shelf):
    days = (date(2021, 1, 1), date.today())
    reports = (checked(shelf.catalog, "The toll for a car is £4.", "toll", as_of=day) for day in days)
    assert [report.checks[0].verdict for report in reports] == ["disputed", "outdated"]


def test_a_later_notice_in_other_words_keeps_it_from_being_supported(shelf):
    (check,) = checked(shelf.catalog, "The toll for a car on the Penn bridge is £4.", "bridge").checks
    assert (check.verdict, "motorists will pay £6" in check.explanation) == ("disputed", True)


def test_an_undated_source_settles_no_day_before_it_was_fetched(shelf):
    report = checked(shelf.catalog, "渡轮的成人票价为四元。渡轮的成人票价为六元。", "zh", as_of=date(2015, 1, 1))
    assert [(each.verdict, "无法确定在2015-01-01" in each.explanation) for each in report.checks] == [
        ("not_found", True)
    ] * 2


def test_the_day_decides_what_is_in_force(shelf):
    report = checked(shelf.catalog, f"{HORN.format(3)} {HORN.format(5)}", "signals", as_of=date(2020, 1, 1))
    assert [check.verdict for check in report.checks] == ["supported", "contradicted"]


def test_sources_in_force_that_differ_make_it_disputed(shelf):
    report = checked(shelf.catalog, "The Holm ferry carries 120 passengers.", "seats")
    assert (report.status, report.checks[0].verdict, len(report.checks[0].evidence)) == ("conflict", "disputed", 2)


def test_chinese_is_checked_and_so_is_english_against_it(shelf):
    report = checked(shelf.catalog, "渡轮成人票价是4元。渡轮的成人票价为六元。乘客可以携带宠物上船。", "zh")
    assert [check.verdict for check in report.checks] == ["supported", "contradicted", "contradicted"]
    assert report.language == "zh"
    across = checked(
        shelf.catalog, "The adult fare on the ferry is 4 yuan. The adult fare on the ferry is 6 yuan.", "zh"
    )
    assert [check.verdict == "supported" for check in across.checks] == [True, False]


def test_a_count_that_the_source_does_not_give_is_not_supported(shelf):
    assert checked(shelf.catalog, "每艘渡轮至少应当配备两名船员。", "count").checks[0].verdict != "supported"


def test_a_true_statement_in_other_words_is_supported_and_an_uncovered_one_is_not(shelf):
    report = checked(
        shelf.catalog, "The hall gets a fresh coat of paint in springtime. The owner repairs the roof.", "lease"
    )
    assert [check.verdict for check in report.checks] == ["supported", "not_found"]


def test_requirements_are_held_against_each_document(shelf):
    matrix = checked(shelf.catalog, "- The Tenant must not sublet the premises.", "lease", use="requirements").matrix
    assert [(row.document, row.cells[0].answer) for row in matrix.rows] == [
        ("a", "met"),
        ("b", "contradicted"),
        ("c", "not addressed"),
    ]


def test_a_check_that_was_stopped_goes_on_and_a_finished_one_is_made_anew(shelf, monkeypatch):
    draft, real, seen = f"{HORN.format(5)} {HORN.format(7)}", read.read_part, []

    def dying(sources, request, part, *rest):
        seen.append(part.sub_question.id)
        if seen == ["q1", "q2"]:
            raise OSError("stopped")
        return real(sources, request, part, *rest)

    monkeypatch.setattr(read, "read_part", dying)
    with pytest.raises(OSError, match="stopped"):
        checked(shelf.catalog, draft, "signals")
    first = checked(shelf.catalog, draft, "signals")
    assert seen == ["q1", "q2", "q2"]
    assert checked(shelf.catalog, draft, "signals").report_id != first.report_id


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("# Only a heading", "no statement"), ("Fares rose. " * (LONGEST_DRAFT // 11), "limit is 400,000")],
    ids=["empty", "heading", "long"],
)
def test_what_cannot_be_checked_is_refused_with_its_cause(shelf, text, cause):
    with pytest.raises(RefusedError, match=cause):
        checked(shelf.catalog, text)


def with_model(shelf, text, stance, words, shown=True, tag="signals"):
    def reply(body):
        prompt = body["messages"][1]["content"]
        if "Stance: " in prompt:
            return {"shown": shown}
        found = re.findall(rf"^\[(\d+)\] .*{words}", prompt, re.MULTILINE) or [999]
        groups = [found] if tag == "crew" else [[number] for number in found]
        return {
            "findings": [{"stance": stance, "sentences": [*map(int, each)], "at_fault": "never"} for each in groups]
        }

    with scripted(reply) as url:
        settings = shelf.catalog.settings.model_copy(update={"llm": LlmSettings(url=url, model="m")})
        return checked(Catalog(settings), text, tag)


def test_a_model_says_where_sources_stand_and_code_which_is_in_force(shelf):
    assert with_model(shelf, HORN.format(5), "supports", "5 seconds").usage.calls == 1
    assert with_model(shelf, HORN.format(3), "supports", "3 seconds").checks[0].verdict == "outdated"
    [denied] = with_model(shelf, "A ferry never has to hoot.", "contradicts", "5 seconds").checks
    assert (denied.verdict, denied.at_fault) == ("contradicted", "never")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HORN.format(9), "5 seconds"),
        ("A ferry must not show a green lamp on the starboard side.", "green lamp"),
        (HORN.format(9), "no such sentence"),
    ],
)
def test_a_bad_model_cannot_have_a_false_statement_supported(shelf, text, words):
    report = with_model(shelf, text, "supports", words)
    assert report.checks[0].verdict == "not_found"
    assert any("audit" in notice for notice in report.notices)


def test_a_model_sees_a_short_source_whole_and_may_put_its_sentences_together(shelf):
    claim = "Mara Lind joined Holm Ferries in 2019 and on 3 May 2021 was made captain of the Skarn route."
    report = with_model(shelf, claim, "supports", "(?:Mara|Skarn|sell wine)", tag="crew")
    assert report.checks[0].verdict == "supported"
    assert quotes(report, report.checks[0])[-2:] == ["(b) sell wine.", "The cook may not:"]


def test_support_that_the_checks_doubt_needs_a_second_look(shelf):
    report = with_model(shelf, "Every ferry carries a trained cook.", "supports", "harbour flag", shown=False)
    assert report.checks[0].verdict == "not_found"


def test_a_word_draft_comes_back_with_comments_and_nothing_else_changed(shelf):
    word, saved = docx.Document(), io.BytesIO()
    word.add_heading("Signals")
    paragraph = word.add_paragraph("I think it is loud. A ferry must sound its horn for ")
    paragraph.add_run("9 seconds").bold = True
    paragraph.add_run(f" before it leaves the pier. A {LAMP}. Is that all?")
    word.add_comment(paragraph.runs[1], "Check this", "Ann")
    word.save(saved)
    request = check_request(shelf.catalog, saved.getvalue(), "memo.docx", tags=["signals"])
    returned = io.BytesIO(with_comments(saved.getvalue(), check(shelf.catalog, request)))

    def letters(document):
        return [(letter, run.bold) for each in document.paragraphs for run in each.runs for letter in run.text]

    after = docx.Document(returned)
    assert letters(after) == letters(word)
    assert [(c.author, c.paragraphs[0].text) for c in after.comments] == [
        ("Ann", "Check this"),
        ("Sourcebook", "Contradicted"),
        ("Sourcebook", "Supported"),
    ]
    xml = zipfile.ZipFile(returned).read("word/document.xml").decode()
    marked = (re.search(rf'RangeStart w:id="{n}"/>(.*)<w:commentRangeEnd w:id="{n}"', xml)[1] for n in (1, 2))
    assert [re.sub("<[^>]*>", "", each) for each in marked] == [HORN.format(9), f"A {LAMP}."]


def test_the_command_reads_standard_input_and_batches_and_is_strict_when_asked(shelf, home, monkeypatch, tmp_path, cli):
    monkeypatch.setenv("SOURCEBOOK_HOME", str(shelf.catalog.settings.home))
    command = [Path(sys.executable).with_name("sourcebook"), "factcheck", "--strict", "--tag", "signals"]
    done = subprocess.run(command, input=HORN.format(3), capture_output=True, text=True)
    assert (done.returncode, "OUTDATED" in done.stdout) == (1, True)
    lines = [{"id": 1, "claim": HORN.format(5), "documents": ["new"]}, {"id": 2}]
    (tmp_path / "claims.jsonl").write_text("\n".join(map(json.dumps, lines)))
    good, bad = map(
        json.loads, cli("factcheck", "--batch", tmp_path / "claims.jsonl", "--json", status=3).stdout.splitlines()
    )
    assert (good["id"], good["checks"][0]["verdict"]) == (1, "supported")
    assert "claim" in bad["error"]
