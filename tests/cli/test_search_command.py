import json


def test_an_empty_library_and_a_missing_query_are_no_lack_of_hits(cli):
    assert "sourcebook ingest" in cli("search", "ferry", status=1).stderr
    assert "--batch" in cli("search", " ", status=2).stderr


def test_a_batch_gives_a_line_for_each_line_even_a_bad_one(cli, add_records, tmp_path):
    add_records(
        {"id": "ferry", "text": "😀 The ferry leaves at nine."}, {"id": "tram", "text": "A tram.", "tags": ["city"]}
    )
    lines = ['{"id": 7, "question": "ferry"}', "", '{"id": "b"}', '{"id": "c", "question": "ferry", "tags": "city"}']
    (file := tmp_path / "asked.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
    done = cli("search", "--batch", file, "-k", 1, "--json", status=3)
    first, bad, tagged = map(json.loads, done.stdout.splitlines())
    (hit,) = first["hits"]
    assert (first["id"], hit["document"], hit["start"], hit["end"], hit["page"]) == (7, "ferry", 0, 27, None)
    assert bad["error"].startswith("line 3: question") and "line 3" in done.stderr
    assert [hit["document"] for hit in tagged["hits"]] == ["tram"]


def test_tiers_and_tags_match_in_any_case_and_a_direction_override_reaches_no_terminal(cli, add_records):
    add_records({"id": "fee", "text": "The ferry costs \u202e51 euros.", "tags": ["City"], "tier": "Press"})
    words = ("search", "ferry", "--tag", "cITY", "--tier", "PRESS")
    shown, exact = cli(*words).stdout, cli(*words, "--json").stdout
    assert "51 euros" in shown and "\u202e" not in shown + exact
    assert "\u202e51" in json.loads(exact)["hits"][0]["text"]
