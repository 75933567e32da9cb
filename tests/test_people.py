import json

from sourcebook.catalog.access import admit_first_person, list_people, may
from sourcebook.catalog.audit_log import log_change
from sourcebook.orchestration.logins import find_login


def test_roles_given_on_the_command_line_hold_at_once_and_are_logged(cli, catalog):
    added = cli("people", "add", "reader", "--role", "viewer").stdout
    assert added.endswith(f"{find_login(catalog.settings, 'reader').password}\n")
    admit_first_person(catalog, "admin")
    assert may(catalog, "admin", "operate")
    assert (may(catalog, "reader", "read"), may(catalog, "reader", "ask")) == (True, False)
    assert "no role" in cli("people", "add", "reader", "--role", "boss", status=2).stderr
    cli("people", "remove", "admin")
    admit_first_person(catalog, "admin")
    assert [person.name for person in list_people(catalog)] == ["reader"]
    log = json.loads(cli("audit-log", "--json").stdout)
    assert [entry["action"] for entry in log] == ["people remove", "admit first person", "people add"]
    assert log[0]["who"].startswith("shell:")


def test_a_command_that_only_looks_is_logged_when_a_flag_makes_it_change_something(cli, add_records):
    add_records({"id": "a", "text": "The cell complies with ISO 9001."})
    cli("graph", "ISO 9001")
    cli("graph", "ISO 9001", "--rebuild")
    assert [entry["action"] for entry in json.loads(cli("audit-log", "--json").stdout)] == ["graph"]


def test_the_audit_log_prints_values_and_no_dictionaries(cli, catalog):
    log_change(catalog, "ann", "correct document", {"body": {"tags": ["a", "b"], "tier": None}})
    assert cli("audit-log").stdout.endswith("ann  correct document  tags: a, b; tier: cleared\n")
