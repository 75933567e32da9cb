import pytest

from sourcebook.learning.subscriptions import follow_subscriptions

MARKUP = "<script>alert(1)</script>"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_two_versions_stand_side_by_side_and_source_text_stays_text(client, catalog, add_records, language):
    add_records({"id": "fees", "title": MARKUP, "text": f"Article 1. The fee is £12. {MARKUP}"})
    client.post("/api/subscriptions", json={"document": "fees"}).raise_for_status()
    add_records({"id": "fees", "title": MARKUP, "text": f"Article 1. The fee is £15. {MARKUP}"})
    follow_subscriptions(catalog)
    for path in ("/diff?new=fees", "/diff?old=fees@1&new=fees@2", "/watches"):
        shown = client.get(path, headers={"Accept-Language": language}).text
        assert "<del>12</del>" in shown and "<ins>15</ins>" in shown and MARKUP not in shown
    assert client.get("/api/diff/redline?new=fees").content.startswith(b"PK")
    assert client.get("/api/diff?old=nothing&new=fees").status_code == 404


def test_a_file_on_the_server_cannot_be_named(client, add_records, tmp_path):
    add_records({"id": "fees", "text": "The fee is £12."})
    (tmp_path / "private.txt").write_text("The fee is £15.")
    assert client.get("/api/diff", params={"old": "fees", "new": tmp_path / "private.txt"}).status_code == 404
