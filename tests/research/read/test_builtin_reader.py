"""The reader with no language model, from real files to the report."""

from pathlib import Path

import pytest

from sourcebook.catalog import Catalog
from sourcebook.ingest.pipeline import ingest
from sourcebook.records.reports import Request
from sourcebook.research.run import research
from sourcebook.settings import load_settings

EXAMPLES = Path(__file__).parents[3] / "examples" / "collection"
FILES = {
    "mooring.md": "# Moorings\n\nTo rent a mooring, an owner must show these papers:\n\n"
    "- the boat's registration\n- a safety survey\n- proof of insurance\n- a photograph of the hull\n\n"
    "A mooring is let for one year.\n",
    "借阅.md": "# 借阅办法\n\n有下列情形之一的，暂停读者的借阅资格：\n\n（一）图书逾期超过三十日；\n\n"
    "（二）欠费超过二十元；\n\n（三）转借读者证。\n\n暂停期间仍可入馆阅览。\n",
    "退货.md": "# 退货办法\n\n顾客可以在收货后七日内申请退货。但是商品标明的退货期限超过三十日的除外。\n\n"
    "退货材料不齐全的，商店应当在两日内通知顾客补正。\n\n"
    "适用普通流程的退货，商店应当在十五日内退款。\n\n适用快速流程的退货，商店应当在三日内退款。\n",
    "indexes.md": "# Ledgerbase indexes\n\nLedgerbase provides several index types: tree, hash, bitmap and text.\n\n"
    "A purge is rolled back if the surrounding transaction does not commit.\n",
    "desk.csv": "topic,question,answer\nBadges,How do I replace a lost badge?,Ask the porter for form B.\n"
    "Bikes,Where can I park my bicycle?,In the racks behind the canteen.\n",
    "help.md": "# Help\n\n## Can I change my delivery day?\n\nYes, until noon on the day before.\n\n"
    "## How do I cancel my box?\n\nOpen Settings and choose Pause. Nothing more is charged.\n",
    "accounts.md": "# Brindle Looms annual report\n\nResults (in thousands, except per share amounts):\n\n"
    "| | Year ended June | |\n|---|---|---|\n| | 2024 | 2023 |\n| Wool sales | $1,500 | $1,200 |\n"
    "| Linen sales | 500 | 640 |\n| Total sales | 2,000 | 1,840 |\n| Net income (loss) | $(90) | $35 |\n"
    "| Earnings per share | 0.42 | 0.31 |\n",
    "产量.md": "# 各矿区产量\n\n| 矿区 | 2024年产量（万吨） | 2023年产量（万吨） |\n|---|---|---|\n"
    "| 东岭矿区 | 310 | 280 |\n| 西坡矿区 | 195 | 204 |\n",
    "signing.txt": "Message signing\n\nSeveral digests were once in use. "
    "Signers must sign every message with the ed448 algorithm.\n\n"
    "Halden Spec 12                 Key Rotation Period                 March 2021\n\n"
    "Dogs are not allowed in the server room. Visitors may bring laptops into the server room.\n",
    "pier.md": "# The new pier\n\nThe piles of the new pier near the head of the loch were driven by Garvock Marine.\n",
    "licence.md": "The fee for a street trading licence is £310.\n",
    "badges.md": "Holders of a street trading licence may order spare badges. The fee for each badge is £12.\n",
    "kettle.md": "The Orla T4 kettle has a warranty of 18 months.\n",
    "kettle-max.md": "The Orla T4 Max kettle has a warranty of 48 months.\n",
    "decks.md": "A seat on the upper deck costs £9. A seat on the lower deck costs £6.\n",
    "lower-deck.md": "A seat on the lower deck costs £7.\n",
    "flood.md": "On Tuesday the Anner flood damaged 85 houses.\n",
    "dogs.md": "Dogs are allowed in the reading room.\n",
    "no-dogs.md": "It is forbidden to bring any pet into the reading room.\n",
    "aspen-trial.md": "# The Aspen trial\n\nThe Aspen trial enrolled 69 participants in each group.\n",
    "birch-trial.md": "# The Birch trial\n\nThe Birch trial enrolled 212 participants.\n",
    "cedar-trial.md": "# The Cedar trial\n\nThe Cedar trial enrolled 88 participants.\n",
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    catalog = Catalog(load_settings(tmp_path_factory.mktemp("home")))
    ingest(catalog, [str(folder)])
    ingest(catalog, [str(EXAMPLES / "official")], tags=["examples"])

    def asking(question, *names, tags=()):
        documents = [str(folder / name) for name in names]
        return research(catalog, Request(question=question, documents=documents, tags=tags))

    yield asking
    catalog.engine.dispose()


@pytest.mark.parametrize(
    ("file", "question", "answer"),
    [
        (
            "mooring.md",
            "Which papers must an owner show to rent a mooring?",
            "the boat's registration; a safety survey; proof of insurance; a photograph of the hull",
        ),
        ("借阅.md", "哪些情形会暂停读者的借阅资格？", "图书逾期超过三十日；欠费超过二十元；转借读者证"),
        ("desk.csv", "How can I replace my lost badge?", "Ask the porter for form B."),
        ("help.md", "How do I cancel my box?", "Open Settings and choose Pause. Nothing more is charged."),
        ("accounts.md", "What were linen sales in 2023?", "640 thousand"),
        ("accounts.md", "What were the earnings per share in 2024?", "0.42"),
        ("accounts.md", "What was the net income in 2024?", "$(90) thousand"),
        ("accounts.md", "In which year were linen sales higher?", "2023"),
        ("产量.md", "西坡矿区2023年的产量是多少？", "204万吨"),
        ("signing.txt", "signing algorithm messages", "Signers must sign every message with the ed448 algorithm"),
        ("signing.txt", "Are dogs allowed in the server room?", "no"),
        ("signing.txt", "May visitors bring laptops into the server room?", "yes"),
        ("flood.md", "How many houses did the Anner flood damage?", "85"),
        ("aspen-trial.md", "How many participants did the Aspen trial enrol?", "69 participants in each group"),
    ],
)
def test_the_answer_is_read_by_its_structure(ask, file, question, answer):
    report = ask(question, file)
    assert (report.status, report.answer) == ("answered", answer)


@pytest.mark.parametrize(
    ("question", "answer", "working"),
    [
        ("What was the change in linen sales from 2023 to 2024?", "-140 thousand", "500 - 640 = -140"),
        ("What was the percentage change in wool sales in 2024?", "25%", "(1,500 - 1,200) / 1,200 * 100 = 25"),
        ("What is the sum of wool sales in 2023 and 2024?", "$2,700 thousand", "1,200 + 1,500 = 2,700"),
        ("What were linen sales as a percentage of total sales in 2024?", "25%", "500 / 2,000 * 100 = 25"),
        (
            "What is the difference between total sales and linen sales in 2023?",
            "1,200 thousand",
            "1,840 - 640 = 1,200",
        ),
    ],
)
def test_a_sum_over_cells_shows_its_working(ask, question, answer, working):
    report = ask(question, "accounts.md")
    assert (report.status, report.answer, report.claims[0].working) == ("answered", answer, working)


@pytest.mark.parametrize(
    ("file", "question"),
    [
        ("accounts.md", "What were linen sales in 2021?"),
        ("accounts.md", "What were cotton sales in 2024?"),
        ("desk.csv", "Where can I park my car?"),
        ("退货.md", "退货材料不齐全的，顾客应当在几日内补正？"),
        ("退货.md", "商店应当在多少日内退款？"),
        ("cedar-trial.md", "What is the size of the Cedar trial, and which doctor led it?"),
        ("signing.txt", "What is the key rotation period?"),
        ("badges.md", "街头经营许可证的费用是多少？"),
        ("pier.md", "Where is the head office of the firm that drilled the piles of the new pier?"),
        ("birch-trial.md", "How many participants did each trial enrol?"),
        ("birch-trial.md", "How many participants did the Rowan trial enrol?"),
    ],
)
def test_a_near_miss_is_shown_and_not_given_as_the_answer(ask, file, question):
    report = ask(question, file)
    assert (report.status, report.answer) == ("unconfirmed", None)
    start, end = report.evidence[0].best
    assert report.evidence[0].quote[start:end].strip()
    assert "`llm`" in report.gaps[-1]


@pytest.mark.parametrize(
    ("file", "question", "wrong"),
    [
        ("退货.md", "退货期限是多少日？", "超过三十日"),
        ("indexes.md", "What kinds of index does Ledgerbase provide?", "tree"),
        ("indexes.md", "Can a purge be rolled back?", "no"),
    ],
)
def test_an_exception_an_item_or_a_condition_is_not_taken_for_the_rule(ask, file, question, wrong):
    report = ask(question, file)
    assert report.evidence
    assert report.answer != wrong


@pytest.mark.parametrize(
    ("files", "question", "answer"),
    [
        (["licence.md", "badges.md"], "What is the fee for a street trading licence?", "£310"),
        (["kettle.md", "kettle-max.md"], "How long is the warranty of the Orla T4 kettle?", "18 months"),
        (["kettle.md", "kettle-max.md"], "How long is the warranty of the Orla T4 Max kettle?", "48 months"),
        (["decks.md", "lower-deck.md"], "How much does a seat on the upper deck cost?", "£9"),
    ],
)
def test_a_figure_for_something_else_is_not_weighed_against_the_answer(ask, files, question, answer):
    report = ask(question, *files)
    assert (report.status, report.answer) == ("answered", answer)


def test_a_source_that_says_otherwise_in_other_words_is_not_passed_over(ask):
    report = ask("Are dogs allowed in the reading room?", "dogs.md", "no-dogs.md")
    assert {Path(each.document).name for each in report.evidence} == {"dogs.md", "no-dogs.md"}


def test_nothing_is_shown_where_nothing_is_relevant(ask):
    report = ask("Who composed the opera about the volcano?", "mooring.md")
    assert (report.status, report.evidence) == ("insufficient_evidence", ())


def test_a_question_about_each_is_answered_for_each(ask):
    answer = ask("How many participants did each trial enrol?", "birch-trial.md", "cedar-trial.md").answer
    assert sorted(answer.split("; ")) == ["The Birch trial: 212", "The Cedar trial: 88"]


@pytest.mark.parametrize("name", ["cedar-trial.md", "cedar-trial"])
def test_a_question_may_name_its_file(ask, name):
    assert ask(f"How many participants were enrolled, according to {name}?").answer == "88"


def test_a_lead_does_not_pass_an_amended_clause_off_as_in_force(ask):
    report = ask("How many books can be returned to the box of the Eastmere Central Library?", tags=["examples"])
    assert report.status == "unconfirmed"
    assert not any("16:00" in each.quote and each.validity == "in_force" for each in report.evidence)


def test_weekdays_are_monday_to_friday(ask):
    report = ask("When does the Eastmere Central Library close on weekdays?", tags=["examples"])
    assert report.status == "answered"
    assert "20:00" in report.answer
