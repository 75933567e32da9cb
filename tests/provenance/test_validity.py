from datetime import date, timedelta

import pytest
from tests.provenance.shelving import profile_of, shelve, versions_of

from sourcebook.catalog.library import version_text
from sourcebook.provenance.curation import override
from sourcebook.provenance.validity import is_later_notice, standing_at, validities
from sourcebook.records.metadata import Metadata

OFFICE = {"publisher": "Harbour Office", "tier": "authoritative"}
OLD = {"id": "old", "title": "Notice 4/22: mooring", "published": "2022-04-01", "text": "Mooring costs £9.", **OFFICE}
NEW = {
    "id": "new",
    "title": "Notice 7/25",
    "published": "2025-05-01",
    "text": "Mooring costs £12. This notice replaces Notice 4/22 with effect from 1 July 2025.",
    **OFFICE,
}


def standing(catalog, name, day):
    profile = profile_of(catalog, name)
    return validities(catalog, [profile], date.fromisoformat(str(day)))[profile.version]


def test_a_named_replacement_counts_from_its_effective_date(catalog):
    shelve(catalog, OLD, NEW)
    days = ("2022-03-31", "2025-06-30", "2025-07-01")
    assert [standing(catalog, "old", day).validity for day in days] == ["not_yet_effective", "in_force", "superseded"]
    assert [standing(catalog, "new", day).validity for day in days[1:]] == ["not_yet_effective", "in_force"]
    (change,) = standing(catalog, "old", days[2]).replaced_by
    assert change.name == "Notice 7/25"
    assert version_text(catalog, change.stated_in)[change.start : change.end].startswith("This notice replaces")


@pytest.mark.parametrize(
    "difference", [{"title": "Notice 7/25 (draft)"}, {"tier": "social"}, {"publisher": "Airport Office"}]
)
def test_a_draft_a_weak_source_or_another_publishers_number_replaces_nothing(catalog, difference):
    shelve(catalog, OLD, NEW | difference)
    assert standing(catalog, "old", "2060-01-01").validity == "in_force"


@pytest.mark.parametrize(
    "repeal",
    [
        "Except for section 2, Notice 4/22 is repealed.",
        "Notice 4/22, other than section 2, is repealed.",
        "This notice replaces Notice 4/22, with the exception of sections 2 and 3.",
        "除第二条外，Notice 4/22同时废止。",
    ],
)
def test_a_repeal_leaves_the_clauses_that_it_spares_in_force(catalog, repeal):
    text = "Section 1. Mooring costs £9.\n\nSection 2. Slipways cost £4."
    shelve(catalog, OLD | {"text": text}, NEW | {"text": repeal})
    held = standing(catalog, "old", "2025-08-01")
    found = [standing_at(held, text, text.index(word)).validity for word in ("Mooring", "Slipways")]
    assert found == ["superseded", "in_force"]


def test_a_withdrawn_proposal_was_never_adopted_whatever_day_it_names(catalog):
    shelve(catalog, OLD, NEW | {"title": "Notice 7/25 (withdrawn)"})
    assert [standing(catalog, name, "2025-08-01").validity for name in ("old", "new")] == ["in_force", "not_adopted"]


def test_a_replacement_that_was_taken_down_leaves_the_old_notice_in_doubt(catalog):
    shelve(catalog, OLD, NEW)
    shelve(catalog, OLD)
    assert standing(catalog, "old", date.today()).validity == "unknown"
    assert standing(catalog, "old", "2025-08-01").validity == "superseded"
    assert standing(catalog, "new", date.today()).validity == "expired"
    assert profile_of(catalog, "new").tier == "authoritative"


def test_a_repeal_by_title_spares_the_new_rules_of_the_same_title(catalog):
    rules = {"title": "关于印发《停车办法》的通知", "publisher": "澜州市交通局"}
    shelve(
        catalog,
        {"id": "old", "published": "2020-01-01", "text": "每小时收费3元。", **rules},
        {"id": "new", "published": "2025-01-01", "text": "每小时收费5元。原《停车办法》同时废止。", **rules},
    )
    assert [standing(catalog, name, "2025-06-01").validity for name in ("old", "new")] == ["superseded", "in_force"]


def test_a_plain_text_is_known_by_its_first_line(catalog):
    shelve(
        catalog,
        {"id": "old", "text": "Mooring Rules\n\nMooring costs £9."},
        {"id": "new", "text": "Quay Rules\n\nThese rules replace the Mooring Rules."},
    )
    assert [change.name for change in standing(catalog, "old", "2025-06-01").replaced_by] == ["Quay Rules"]


def test_an_amendment_touches_only_the_clause_that_it_names(catalog):
    text = "第四条 借期为30天。\n第五条 每次可借10册。"
    wording = "第五条修改为：“每次可借20册。儿童减半。”"
    shelve(
        catalog,
        {"id": "rules", "title": "外借办法", "published": "2020-01-01", "text": text},
        {"id": "decision", "title": "关于修改《外借办法》的决定", "text": f"{wording}本决定自2025年3月1日起施行。"},
    )
    amended = standing(catalog, "rules", "2025-03-01")
    assert amended.validity == "in_force"
    (change,) = standing_at(amended, text, text.index("10册")).amended_by
    assert version_text(catalog, change.stated_in)[change.start : change.end] == wording
    assert standing_at(amended, text, text.index("30天")).amended_by == ()
    assert standing(catalog, "rules", "2025-02-28").amended_by == ()


def test_a_document_marked_superseded_was_in_force_before_its_successor(catalog):
    shelve(
        catalog,
        {"id": "a", "text": "RFC: 1\nDate: 2001-01-01\nStatus: Obsolete\nObsoleted-By: 2\n\nOld."},
        {"id": "b", "text": "RFC: 2\nDate: 2005-01-01\n\nNew."},
    )
    assert [standing(catalog, "a", day).validity for day in ("2003-01-01", "2006-01-01")] == ["in_force", "superseded"]


def test_expiry_and_unknown_dates(catalog):
    shelve(
        catalog, {**OLD, "text": "This notice is valid until 30 June 2022."}, {"id": "undated", "text": "Boats float."}
    )
    assert [standing(catalog, "old", day).validity for day in ("2022-06-30", "2022-07-01")] == ["in_force", "expired"]
    assert standing(catalog, "undated", "2022-07-01").validity == "unknown"
    assert profile_of(catalog, "undated").published is None


def test_each_day_has_the_version_that_applied_then(catalog):
    today, soon = date.today(), date.today() + timedelta(days=30)
    for change in (
        {"text": "Mooring costs £9."},
        {"text": "Mooring costs £10.", "effective": "2024-01-01"},
        {"text": "Mooring costs £11.", "effective": "2024-01-01"},
        {"text": "Mooring costs £12.", "effective": str(soon)},
    ):
        shelve(catalog, OLD | change)
    history = versions_of(catalog, "old")
    for number, day in enumerate((date(2023, 12, 31), today - timedelta(days=1), today, soon)):
        assert [profile for profile in history if profile.applies_on(day)] == [history[number]]
    found = validities(catalog, history, today)
    assert [found[p.version].validity for p in history] == ["superseded", "superseded", "in_force", "not_yet_effective"]
    assert [profile.current for profile in history] == [False, False, False, True]


def test_a_later_notice_prevails_only_from_the_same_publisher_and_once_it_applies(catalog):
    shelve(catalog, OLD, NEW, NEW | {"id": "other", "publisher": "Yacht Club"})
    old, new, other = (profile_of(catalog, name) for name in ("old", "new", "other"))
    assert is_later_notice(new, old, date(2025, 7, 1))
    assert not is_later_notice(new, old, date(2025, 6, 30))
    assert not is_later_notice(old, new, date(2025, 7, 1))
    assert not is_later_notice(other, old, date(2025, 7, 1))


@pytest.mark.parametrize(("status", "validity"), [("repealed", "expired"), ("withdrawn", "not_adopted")])
def test_a_planned_expiry_does_not_keep_an_ended_rule_in_force(catalog, status, validity):
    shelve(catalog, OLD | {"status": status, "expires": "2999-12-31"})
    assert standing(catalog, "old", date.today()).validity == validity


def test_what_a_withdrawn_edition_replaced_does_not_come_back(catalog):
    shelve(
        catalog,
        OLD | {"title": "ISO 4210:1996"},
        NEW | {"title": "ISO 4210:2014", "status": "withdrawn", "text": "This edition replaces ISO 4210:1996."},
    )
    assert standing(catalog, "old", date.today()).validity == "superseded"


@pytest.mark.parametrize(
    ("edit", "validity"),
    [
        ({"title": "Notice 2/26", "text": "This notice replaces Notice 7/25."}, "superseded"),
        ({"text": NEW["text"].replace("4/22", "5/22")}, "in_force"),
    ],
)
def test_a_repeal_outlasts_the_next_edition_but_not_a_correction(catalog, edit, validity):
    shelve(catalog, OLD, NEW)
    shelve(catalog, OLD, NEW | edit)
    assert standing(catalog, "old", date.today()).validity == validity


def test_a_postponed_rule_does_not_start_on_its_first_date(catalog):
    first, second = (date.today() + timedelta(days=days) for days in (10, 90))
    for day in (first, second):
        shelve(catalog, OLD, NEW | {"text": f"This notice takes effect on {day}. It replaces Notice 4/22."})
    assert not any(profile.applies_on(first) for profile in versions_of(catalog, "new"))
    assert [standing(catalog, "old", day).validity for day in (first, second)] == ["in_force", "superseded"]


def test_one_given_value_may_list_several_numbers(catalog):
    shelve(catalog, OLD, NEW | {"text": "Mooring costs £12.", "replaces": "Notice 3/21 and Notice 4/22"})
    assert standing(catalog, "old", date.today()).validity == "superseded"


def test_the_first_day_of_the_calendar_stops_nothing(catalog):
    text = "This notice replaces our notice of 3 March 2024."
    shelve(catalog, NEW | {"published": "0001-01-01T00:00:00", "text": text})
    assert profile_of(catalog, "new").replaces == ("2024-03-03",)


def test_a_records_year_or_month_is_not_taken_for_its_first_day(catalog):
    shelve(catalog, OLD | {"published": "2022-04", "expires": "2024"})
    days = ("2022-04-02", "2022-05-01", "2024-12-31", "2025-01-01")
    assert [standing(catalog, "old", day).validity for day in days] == ["unknown", "in_force", "unknown", "expired"]


def test_what_has_no_date_is_not_known_to_have_applied_before_it_was_seen(catalog):
    undated = {"text": "This notice replaces Notice 4/22.", "published": None, "status": "adopted"}
    shelve(catalog, OLD, NEW | undated)
    days = ("2022-05-01", date.today())
    found = [[standing(catalog, name, day).validity for name in ("old", "new")] for day in days]
    assert found == [["unknown", "unknown"], ["superseded", "in_force"]]


@pytest.mark.parametrize(
    ("speaker", "validity"),
    [
        ({}, "unknown"),
        ({"publisher": "Acme Beacons"}, "unknown"),
        ({"url": "https://acme.example/beacons"}, "unknown"),
        ({"url": "https://docs.standards.example/new"}, "superseded"),
        ({"publisher": "RFC Editor", "title": "RFC 9950"}, "superseded"),
        ({"publisher": "Acme Beacons", "tier": "authoritative"}, "superseded"),
        ({"publisher": "Acme Beacons", "replaces": "RFC 9901"}, "superseded"),
    ],
)
def test_a_strangers_word_does_not_void_a_document(catalog, speaker, validity):
    old = {"id": "old", "title": "RFC 9901", "publisher": "IETF", "url": "https://standards.example/9901"}
    new = {"id": "new", "title": "Beacons", "text": "This specification replaces RFC 9901.", "published": "2020-06-01"}
    shelve(catalog, old | {"text": "A beacon flashes.", "published": "2010-05-01"}, new | speaker)
    found = standing(catalog, "old", "2025-01-01")
    assert (found.validity, len(found.claimed), len(found.replaced_by)) == (
        validity,
        *((1, 0) if validity == "unknown" else (0, 1)),
    )


def test_one_town_does_not_repeal_anothers_rules_of_the_same_title(catalog):
    old = {"id": "old", "title": "Parking Rules", "text": "Northby Town Council\n\nParking is free."}
    new = {
        "id": "new",
        "title": "Street Rules",
        "text": "Southby Town Council\n\nThese rules replace the Parking Rules.",
    }
    shelve(catalog, old | {"published": "2020-01-01"}, new | {"published": "2022-01-01"})
    assert not standing(catalog, "old", "2025-01-01").replaced_by


def test_a_month_or_a_year_of_taking_effect_or_ending_is_some_day_within_it(catalog):
    new = NEW | {"text": "This notice replaces Notice 4/22.", "effective": "2025-06", "expires": "2030"}
    shelve(
        catalog, OLD, new, NEW | {"id": "told", "text": "This notice takes effect on 9 July 2025.", "effective": "2025"}
    )
    days = ("2025-05-31", "2025-06-15", "2025-07-01", "2030-03-01", "2031-01-01")
    expected = ["not_yet_effective", "unknown", "in_force", "unknown", "expired"]
    assert [standing(catalog, "new", day).validity for day in days] == expected
    assert [standing(catalog, "old", day).validity for day in days[:3]] == ["in_force", "unknown", "superseded"]
    assert profile_of(catalog, "told").effective_as_given == "2025-07-09"


def test_a_curator_may_give_only_a_year_and_later_the_day(catalog, cli):
    shelve(catalog, OLD)
    assert "effective: 2023 (overridden)" in cli("curate", "document", "old", "--effective", "2023").stdout
    assert standing(catalog, "old", "2023-03-01").validity == "unknown"
    override(catalog, profile_of(catalog, "old").key, Metadata(effective="2023-01-01"))
    assert standing(catalog, "old", "2023-03-01").validity == "in_force"
