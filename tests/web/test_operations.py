import lxml.html

from sourcebook.quality.alerts import raise_alert
from sourcebook.quality.checks import CHECKS
from sourcebook.quality.inspection import inspect

MARKUP = "<img src=x onerror=alert(1)>"


def test_results_alerts_and_samples_show_with_source_text_inert(client, catalog, add_records):
    assert "The checks have not run yet." in client.get("/operations").text
    add_records({"id": "a", "title": MARKUP, "text": f"The ferry leaves at noon. {MARKUP}"})
    raise_alert(catalog, "source", MARKUP, MARKUP, f"`{MARKUP}`")
    number = inspect(catalog).id
    for path in ("/operations", "/alerts", f"/inspections/{number}"):
        page = lxml.html.fromstring(client.get(path).text)
        assert MARKUP in page.text_content() and not page.xpath("//*[@onerror]")
        links = set(page.xpath("//@href | //@src")) - {"/", "/api/v2/auth/logout"}  # Those two are Airflow's.
        assert all(link.startswith(("/sourcebook/", "#")) for link in links)
    assert "Each passage has its point." in page.find_class("data-docs")[0].text_content()
    assert client.get("/api/inspections").json()["items"][0]["passed"]
    assert client.get("/api/status").json()["documents"] == 1
    assert client.get(f"/inspections/{number + 1}").status_code == 404


def test_every_check_and_its_alert_have_their_chinese():
    from sourcebook.web.rendering import words

    phrases = {phrase for check in CHECKS for phrase in (f"check_{check.name}", check.alert, check.advice)}
    assert phrases - words("zh").keys() == set()
