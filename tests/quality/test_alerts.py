from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import update
from tests.quality.receivers import mail_server, webhook

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import sources
from sourcebook.catalog.tables.research import runs
from sourcebook.quality import incidents
from sourcebook.quality.alerts import clear_alert, deliver, list_alerts, open_alerts, raise_alert
from sourcebook.quality.notices import notify
from sourcebook.records.base import now
from sourcebook.records.plans import Plan, SubQuestion
from sourcebook.records.reports import Request
from sourcebook.research import run as stages


def sending_to(catalog, *urls):
    return Catalog(catalog.settings.model_copy(update={"alerts": urls}))


def sound(catalog, title="The disk is full"):
    raise_alert(catalog, "disk", title, "No byte is free.", "Free some space.")


def titles(hook):
    return [message["title"] for message in hook.messages]


def test_an_alert_is_sent_once_and_is_followed_by_a_notice_of_recovery(catalog, hook):
    with ThreadPoolExecutor() as threads:
        list(threads.map(sound, [catalog] * 4))
    deliver(catalog)
    (alert,) = hook.messages
    assert alert["type"] == "failure"
    assert "No byte is free." in alert["message"] and "Free some space." in alert["message"]

    clear_alert(catalog, "disk")
    clear_alert(catalog, "disk")
    sound(catalog)
    assert [message["type"] for message in hook.messages] == ["failure", "success", "failure"]


def test_mail_arrives_and_a_name_stays_text_in_it(catalog):
    with mail_server() as mail:
        sound(sending_to(catalog, mail.url), "The source 通知\nBcc: x@example.org has a problem")
        notify(sending_to(catalog, mail.url), "watch 1", "Changed", "<b>18:00</b>")
    alert, notice = mail.messages
    assert alert["Subject"] == "Sourcebook: The source 通知 Bcc: x@example.org has a problem"
    assert alert["Bcc"] is None
    assert "Free some space." in alert.get_body(["plain"]).get_content()
    assert (notice.get_content_type(), notice.get_content().strip()) == ("text/plain", "<b>18:00</b>")


def test_a_receiver_that_was_down_catches_up_and_the_others_hear_nothing_twice(catalog, hook):
    with webhook() as flaky:
        both, flaky.down = sending_to(catalog, hook.url, flaky.url), True
        sound(both)
        assert not open_alerts(both)[0].delivered
        clear_alert(both, "disk")
        flaky.down = False
        deliver(both)
        deliver(both)
    assert titles(hook) == titles(flaky) == ["Sourcebook: The disk is full", "Sourcebook recovered: The disk is full"]
    assert list_alerts(both)[0][0].delivered


def test_with_no_receiver_an_alert_is_stored_and_logged_and_a_later_receiver_gets_it(catalog, hook, caplog):
    sound(sending_to(catalog))
    assert [alert.title for alert in open_alerts(catalog)] == ["The disk is full"]
    assert "The disk is full" in caplog.text and "Free some space." in caplog.text
    deliver(catalog)
    deliver(catalog)
    assert titles(hook) == ["Sourcebook: The disk is full"]


def test_a_mistyped_url_is_named_without_its_password_and_holds_up_no_other(catalog, hook, caplog):
    assert not notify(sending_to(catalog, "jsno://me:hunter2@127.0.0.1/", hook.url), "news", "Title", "Body")
    assert titles(hook) == ["Title"]
    assert "Entry 1 of the setting `alerts`" in caplog.text and "hunter2" not in caplog.text


def test_a_notice_is_sent_once_for_its_key_and_its_text_is_not_stored(catalog, hook, home):
    assert all(notify(catalog, "watch 7", "Changed", "The ferry leaves at noon.") for _ in range(2))
    assert len(hook.messages) == 1
    assert not any(b"leaves at noon" in file.read_bytes() for file in home.glob("catalog.db*"))


def test_a_failing_source_has_one_alert_which_another_sources_success_does_not_end(catalog, hook, add_records):
    def crawl_ended(began, failed):
        incidents.dag_ended(catalog, "crawl_sources", "run", began, failed=failed, page="/")

    def set_problem(problem):
        with catalog.write() as connection:
            connection.execute(
                update(sources).where(sources.c.name == "inbox").values(problem=problem, visited_at=now())
            )

    add_records({"id": "a", "text": "The ferry leaves at noon."})
    began = now()
    set_problem("It is not mounted.")
    crawl_ended(began, failed=True)
    crawl_ended(now(), failed=False)
    assert titles(hook) == ["Sourcebook: The source inbox has a problem"]
    set_problem(None)
    crawl_ended(now(), failed=False)
    assert titles(hook)[1:] == ["Sourcebook recovered: The source inbox has a problem"]


def test_a_tripped_guard_raises_an_alert_that_ends_after_a_calm_day(catalog, hook, add_records):
    def plan(run_id, **fields):
        sub = SubQuestion(id="q1", question="Which ISO standard covers the secret ferry?", query="ferry", **fields)
        stages.start(catalog, Request(question=sub.question, plan=Plan(sub_questions=(sub,))), run_id)
        stages.plan(catalog, run_id)
        incidents.watch_planner(catalog)

    add_records({"id": "a", "text": "The ferry leaves at noon."})
    plan("sound")
    assert hook.messages == []
    plan("circular", depends_on=("q1",))
    (alert,) = hook.messages
    assert "circular" in alert["message"] and "secret" not in alert["message"]
    with catalog.write() as connection:
        connection.execute(update(runs).values(started_at=now().replace(year=2020, day=1)))
    incidents.watch_planner(catalog)
    assert open_alerts(catalog) == []
