from datetime import date

import pytest

from sourcebook.catalog.library import load_profiles
from sourcebook.learning.flags import flag_reports
from sourcebook.reports.recheck import recheck

QUESTION = "When does the Skerry reading room close on Saturdays?"
COUNCIL = {"publisher": "Skerry Council", "tier": "authoritative"}
HOURS = "On Saturdays, the Skerry reading room closes at {}."
RULES = {
    **COUNCIL,
    "id": "rules",
    "title": "Notice 2022/14: Reading room hours",
    "published": "2022-03-01",
    "text": f"1. Dogs wait outside.\n\n2. {HOURS.format('16:00')}",
}
LATER = {**COUNCIL, "id": "later", "title": "Notice 2024/31", "published": "2024-08-12"}
AMENDS = "This notice amends Notice 2022/14."


def sources(shelf, report):
    return {(check.source, check.changed_by) for check in recheck(shelf.catalog, report).evidence}


def test_a_fresh_report_on_an_earlier_day_has_no_changed_source(own_shelf):
    amendment = {**LATER, "text": f'{AMENDS} Clause 2 is amended to read: "{HOURS.format("18:00")}"'}
    reissued = {**RULES, "published": "2025-01-06", "text": RULES["text"].replace("16:00", "17:00")}
    for records in ([RULES, amendment], [reissued], [{**LATER, "text": "Gulls nest in May."}]):
        report = own_shelf.stock(records).ask(QUESTION, as_of=date(2023, 6, 1))
        assert (report.answer, sources(own_shelf, report)) == ("16:00", {("unchanged", None)})


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (f'{AMENDS} Clause 2 is amended to read: "{HOURS.format("18:00")}"', "superseded"),
        (f"{AMENDS} The doors stay open two hours longer at weekends.", "amended"),
        (HOURS.format("18:00"), "amended"),
        ("From 1 March 2024, readers can stay among our bookshelves until 18:00 at the weekend.", "amended"),
        (HOURS.format("16:00"), "unchanged"),
        (f'{AMENDS} Clause 1 is amended to read: "Dogs may come in."', "unchanged"),
        ("The Skerry pier is closed for repairs.", "unchanged"),
    ],
)
def test_a_report_says_which_later_notice_changed_its_source(own_shelf, text, source):
    report = own_shelf.stock([RULES]).ask(QUESTION, as_of=date.today())
    own_shelf.stock([RULES, {**LATER, "text": text}])
    check = recheck(own_shelf.catalog, report).evidence[0]
    notices = [profile.document for profile in load_profiles(own_shelf.catalog, [check.changed_by or ""]).values()]
    changed = source != "unchanged"
    assert (check.source, notices, flag_reports(own_shelf.catalog)) == (source, ["later"] * changed, changed)
