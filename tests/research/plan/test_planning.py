from pathlib import Path

import pytest
import yaml

from sourcebook.records.base import now
from sourcebook.records.errors import SourcebookError, UsageError
from sourcebook.records.plans import Plan, SubQuestion
from sourcebook.records.reports import Request
from sourcebook.records.runs import Run
from sourcebook.research import wording
from sourcebook.research.journal import Journal
from sourcebook.research.model import Model
from sourcebook.research.plan import make_plan
from sourcebook.research.plan.guards import guarded
from sourcebook.research.plan.questions import clarified

RECORDS = [
    {"id": "courier", "publisher": "The Harbour Courier", "text": "The Tessel bridge will cost £12 million."},
    {"id": "weekly", "publisher": "Coast Weekly | News from the shore", "text": "The Tessel bridge costs £19 million."},
]


def planned(catalog, question):
    run, journal = Run(id="r", request=Request(question=question), started_at=now()), Journal("plan")
    return make_plan(catalog, run.request, Model(catalog, run, journal), journal)


def sub(number, question, **fields):
    return SubQuestion(id=f"q{number}", question=question, query=question, **fields)


@pytest.mark.parametrize(
    ("question", "kind", "asked"),
    [
        (
            "Compare the revenue of Acme and Borealis Power.",
            "comparison",
            ["What is the revenue of Acme?", "What is the revenue of Borealis Power?"],
        ),
        (
            "砚川地铁2号线和5号线的首班车分别几点发车？",
            "comparison",
            ["砚川地铁2号线的首班车几点发车？", "砚川地铁5号线的首班车几点发车？"],
        ),
        (
            "无票乘车的，东线和西线各罚多少？",
            "comparison",
            ["无票乘车的，东线罚多少？", "无票乘车的，西线罚多少？"],
        ),
        (
            "Who built the Elm bridge? How much did it cost?",
            "parts",
            ["Who built the Elm bridge?", "How much did the Elm bridge cost?"],
        ),
        (
            "When does the Elm night bus leave, and where does it stop?",
            "parts",
            ["When does the Elm night bus leave?", "Where does the Elm night bus stop?"],
        ),
        (
            "When did the Elm Tunnel open, and what was its cost?",
            "parts",
            ["When did the Elm Tunnel open?", "What was the Elm Tunnel's cost?"],
        ),
        (
            "Who is the mayor of Elmton, and when did her term begin?",
            "parts",
            ["Who is the mayor of Elmton?", "When did {q1}'s term begin?"],
        ),
        ("栖霞大桥是谁设计的？它有多高？", "parts", ["栖霞大桥是谁设计的？", "栖霞大桥有多高？"]),
        (
            "Which company won the tender, and where is that company based?",
            "parts",
            ["Which company won the tender?", "Where is {q1} based?"],
        ),
    ],
)
def test_what_is_plainly_several_questions_is_taken_apart(shelf, question, kind, asked):
    plan = planned(shelf.catalog, question)
    assert (plan.kind, [each.question for each in plan.sub_questions]) == (kind, asked)


@pytest.mark.parametrize(
    "question",
    [
        "What is the name of the river that flows through Elmton?",
        "What is the distance between Elmton and Oakley?",
        "What is the rule on dogs in Elmton, and who brought it in?",
        "When the war ended, who became king?",
        "How do I rename a PostgreSQL column?",
        "Does Medicare coverage include dental care?",
        "从事医疗器械经营的企业应当保存记录几年？",
        "在沅汀省，注册费是多少？",
    ],
)
def test_a_plain_question_stays_whole_and_has_no_scope(shelf, question):
    [asked] = planned(shelf.catalog, question).sub_questions
    assert (asked.question, asked.publishers, asked.documents) == (question, (), ())


def test_each_source_of_a_list_is_asked(shelf):
    plan = planned(
        shelf.catalog, "What does the Tessel bridge cost, according to Coast Weekly and the Harbour Courier?"
    )
    assert [each.publishers for each in plan.sub_questions] == [(RECORDS[1]["publisher"],), (RECORDS[0]["publisher"],)]


def test_according_to_a_publisher_is_a_scope(shelf):
    report = shelf.ask("According to Coast Weekly, how much does the Tessel bridge cost?")
    assert (report.answer, [each.document for each in report.evidence]) == ("£19 million", ["weekly"])


@pytest.mark.parametrize(
    ("question", "subject", "again"),
    [
        ("How much does it cost?", "the Elm pass", "How much does the Elm pass cost?"),
        ("What is the deadline?", "grant applications", "What is the deadline for grant applications?"),
        ("它几点关门？", "青禾图书馆", "青禾图书馆几点关门？"),
    ],
)
def test_a_question_without_a_subject_asks_for_one(shelf, question, subject, again):
    report = shelf.ask(question)
    assert (report.status, report.claims) == ("needs_clarification", ())
    assert clarified(Request(question=question), subject).question == again


def test_each_guard_says_what_it_dropped():
    subs = [
        sub(1, "Who owns Acme?"),
        sub(2, " ? "),
        sub(3, "WHO OWNS ACME"),
        sub(4, "Where is {q5}?"),
        sub(5, "Who leads {q4}?"),
        *(sub(number, f"What is the price of model {number}?") for number in (6, 7, 8)),
    ]
    plan = guarded(Plan(sub_questions=subs), "en")
    assert [each.id for each in plan.sub_questions] == ["q1", "q6", "q7"]
    assert [text.split()[0] for text in plan.adjustments] == ["The", "Dropped", "Dropped,", "Dropped,", "Dropped,"]
    assert plan.dropped


def test_an_edited_plan_of_an_unknown_kind_is_refused(shelf):
    with pytest.raises(UsageError, match="'poem' is none of"):
        shelf.ask("Who owns Acme?", plan=Plan(sub_questions=[sub(1, "Who owns Acme?", kind="poem")]))


def test_a_comparison_counts_as_one_sub_question():
    cells = [sub(number, f"What does model {number} cost?", entity=f"model {number}") for number in range(1, 10)]
    assert guarded(Plan(sub_questions=cells), "en").sub_questions == tuple(cells)


def test_a_curators_rules_hold_at_once(catalog, home):
    question, rules = "Which Acme pumps were recalled?", home / "routing.yaml"
    rules.write_text("rules:\n- {name: recalls, match: recall, tiers: [authoritative], reason: Ours.}\n- name: why\n")
    [asked] = planned(catalog, question).sub_questions
    assert (asked.tiers, asked.reason) == (("authoritative",), "Ours.")
    rules.unlink()
    assert planned(catalog, question).sub_questions[0].tiers == ()


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ("rules: [{name: a, match: '(open'}]", "no regular expression"),
        ("rules: [{name: a, kind: brief}]", "kind: Input should be 'fact'"),
        ("rules: [{name: a, mach: b}]", "mach"),
        ("rules: [", "not valid YAML"),
    ],
)
def test_a_fault_in_the_rules_is_named(catalog, home, written, named):
    (home / "routing.yaml").write_text(written)
    with pytest.raises(SourcebookError, match=named):
        planned(catalog, "Who owns Acme?")


def test_both_languages_have_every_phrase():
    folder = Path(wording.__file__).with_name("phrases")
    english, chinese = (yaml.safe_load((folder / name).read_bytes()) for name in ("en.yaml", "zh.yaml"))
    assert english.keys() == chinese.keys()
