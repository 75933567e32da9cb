from concurrent.futures import ThreadPoolExecutor
from datetime import date

from sourcebook.catalog.reports import list_reports
from sourcebook.learning.marks import mark_report
from sourcebook.learning.opinions import judge
from sourcebook.learning.traps import make_traps
from sourcebook.learning.trials import list_trials, run_trial, trial_is_due
from sourcebook.quality.alerts import list_alerts
from sourcebook.records.learning import Assessment, Judgement

FEES = {"id": "fees", "title": "Harbour Fees 2024", "text": "The mooring fee at Skerry Harbour is £12 for each boat."}
LOANS = {"id": "loans", "title": "借阅规则（2021年版）", "text": "青岚市图书馆的普通图书借阅期限为30天。"}


def test_traps_come_from_the_library_and_a_drop_raises_an_alert_until_it_is_mended(own_shelf):
    revised = [
        {**FEES, "text": FEES["text"].replace("£12", "£15")},
        {**LOANS, "text": LOANS["text"].replace("30", "45")},
    ]
    catalog = own_shelf.stock([FEES, LOANS], undated_since=None).stock(revised).catalog
    traps = make_traps(catalog)
    assert sorted(trap.kind for trap in traps) == sorted(["missing_edition", "superseded_value", "absent_entity"] * 2)
    assert {trap.case.answers for trap in traps} == {(), ("£15",), ("45天",)}
    assert not trial_is_due(catalog)

    question = "How much is the mooring fee at Skerry Harbour?"
    report = own_shelf.ask(question, as_of=date.today())
    mark_report(catalog, report.report_id, "one", Assessment(mark="wrong", answer="£15"))
    first = run_trial(catalog)
    assert [each.question for each in first.questions if not each.passed] == []
    assert (first.asked, list_reports(catalog)[1]) == (7, 1)

    def alerts():
        return [alert.title for alert in list_alerts(catalog)[0] if not alert.cleared_at]

    judge(catalog, report.report_id, report.evidence[0].id, "one", Judgement(relation="neutral"))
    assert run_trial(catalog).dropped and alerts() == ["Fewer trap questions pass"]
    judge(catalog, report.report_id, report.evidence[0].id, "one", Judgement(relation="supports"))
    assert not run_trial(catalog).dropped and alerts() == []
    assert [trial.passed for trial in list_trials(catalog)[0]] == [7, 6, 7]


def test_two_trials_at_once_take_turns(own_shelf):
    catalog = own_shelf.stock([FEES]).catalog
    with ThreadPoolExecutor() as pool:
        assert sorted(trial.id for trial in pool.map(run_trial, [catalog] * 2)) == [1, 2]
