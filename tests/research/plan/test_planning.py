import pytest

from sourcebook.records.base import now
from sourcebook.records.errors import SourcebookError, UsageError
from sourcebook.records.plans import Plan, SubQuestion
from sourcebook.records.reports import Request
from sourcebook.records.runs import Run
from sourcebook.research.inquiry import Inquiry
from sourcebook.research.plan.questions import clarified
from sourcebook.research.planning import make_plan
from sourcebook.research.planning.guards import guarded
from sourcebook.research.wording import _language
from sourcebook.text.language import language_of

RECORDS = [{"id": "a", "text": "ISO 13485 covers medical devices.", "tier": "authoritative"}]


def inquiry_of(catalog, question):
    run = Run(id="r", request=Request(question=question), started_at=now(), language=language_of(question))
    return Inquiry(catalog, run, "plan")


def planned(catalog, question):
    inquiry = inquiry_of(catalog, question)
    return guarded(inquiry, make_plan(inquiry))


def sub(number, question, **fields):
    return SubQuestion(id=f"q{number}", question=question, query=question, **fields)


@pytest.mark.parametrize(
    ("question", "kind", "asked"),
    [
        (
            "Compare the revenue of Acme Cells and Borealis Power in 2024.",
            "comparison",
            ["What is the revenue of Acme Cells in 2024?", "What is the revenue of Borealis Power in 2024?"],
        ),
        (
            "Compare the density of oak and pine.",
            "comparison",
            ["What is the density of oak?", "What is the density of pine?"],
        ),
        (
            "How does Acme's annual output compare with Borealis's?",
            "comparison",
            ["What is the annual output of Acme?", "What is the annual output of Borealis?"],
        ),
        (
            "How many seats do the Elm branch and the Oak branch each have?",
            "comparison",
            ["How many seats does the Elm branch have?", "How many seats does the Oak branch have?"],
        ),
        (
            "What are the weights of the HomeCell 10 and 20?",
            "comparison",
            ["What is the weights of the HomeCell 10?", "What is the weights of the HomeCell 20?"],
        ),
        (
            "Which has more beds, Elm Hospital or Oak Hospital?",
            "comparison",
            ["How many beds does Elm Hospital have?", "How many beds does Oak Hospital have?"],
        ),
        (
            "砚川地铁2号线和5号线的首班车分别几点发车？",
            "comparison",
            ["砚川地铁2号线的首班车几点发车？", "砚川地铁5号线的首班车几点发车？"],
        ),
        (
            "岚峰电池的产能和员工人数分别是多少？",
            "comparison",
            ["岚峰电池的产能是多少？", "岚峰电池的员工人数是多少？"],
        ),
        ("When and where was Acme founded?", "parts", ["When was Acme founded?", "Where was Acme founded?"]),
        (
            "Who built the Elm bridge? How much did it cost?",
            "parts",
            ["Who built the Elm bridge?", "How much did the Elm bridge cost?"],
        ),
        (
            "Which company won the tender, and where is it based?",
            "parts",
            ["Which company won the tender?", "Where is {q1} based?"],
        ),
        (
            "青禾图书馆有多少册藏书，造价是多少？",
            "parts",
            ["青禾图书馆有多少册藏书？", "青禾图书馆造价是多少？"],
        ),
        (
            "When does the branch that keeps the map collection close on Mondays?",
            "chain",
            ["Which branch keeps the map collection?", "When does {q1} close on Mondays?"],
        ),
        (
            "Where is the maker of the Orlin pump headquartered?",
            "chain",
            ["Which company makes the Orlin pump?", "Where is {q1} headquartered?"],
        ),
        (
            "Who founded the firm that owns the company that makes the Orlin pump?",
            "chain",
            ["Which company makes the Orlin pump?", "Which firm owns {q3}?", "Who founded {q1}?"],
        ),
        ("运营青禾渡轮的公司有多少员工？", "chain", ["运营青禾渡轮的公司是哪家？", "{q1}有多少员工？"]),
        ("運營青禾渡輪的公司有多少員工？", "chain", ["运营青禾渡轮的公司是哪家？", "{q1}有多少员工？"]),
        ("How has the Elm bus fare changed over the years?", "timeline", ["the Elm bus fare"]),
    ],
)
def test_a_question_is_taken_apart(shelf, question, kind, asked):
    plan = planned(shelf.catalog, question)
    assert (plan.kind, [each.question for each in plan.sub_questions]) == (kind, asked)
    assert all(each.reason for each in plan.sub_questions)


@pytest.mark.parametrize(
    "question",
    [
        "What is the name of the river that flows through Elmton?",
        "Who is the maker of the Orlin pump?",
        "What is the distance between Elmton and Oakley?",
        "When the war ended, who became king?",
        "从事医疗器械经营的企业应当保存记录几年？",
        "在沅汀省，注册费是多少？",
    ],
)
def test_a_plain_question_stays_whole(shelf, question):
    assert [each.question for each in planned(shelf.catalog, question).sub_questions] == [question]


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("What is the rated voltage of the N5 cell?", "specification"),
        ("岚峰电池去年的市场份额是多少？", "market"),
        ("What is the penalty for missing the registration deadline?", "regulation"),
        ("Which vendor has the logistics contract?", "supply chain"),
        ("固态电池预计何时量产？", "roadmap"),
        ("Who painted the ceiling?", None),
    ],
)
def test_where_no_rule_fits_the_intent_picks_the_strategy(shelf, question, intent):
    assert planned(shelf.catalog, question).intent == intent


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


def test_each_guard_says_what_it_dropped(shelf):
    subs = [
        sub(1, "Who owns Acme?"),
        sub(2, " ? "),
        sub(3, "WHO OWNS ACME"),
        sub(4, "Where is {q5}?"),
        sub(5, "Who leads {q4}?"),
        *(sub(number, f"What is the price of model {number}?") for number in (6, 7, 8)),
    ]
    plan = guarded(inquiry_of(shelf.catalog, "Acme?"), Plan(sub_questions=subs))
    assert [each.id for each in plan.sub_questions] == ["q1", "q6", "q7"]
    assert [text.split()[0] for text in plan.adjustments] == ["The", "Dropped", "Dropped,", "Dropped,", "Dropped,"]
    assert plan.dropped


def test_a_comparison_counts_as_one_sub_question(shelf):
    plan = planned(shelf.catalog, "Compare the price, weight and range of Acme One, Acme Two and Acme Three.")
    assert (len(plan.sub_questions), plan.adjustments) == (9, ())


def test_a_question_about_a_standard_goes_to_authoritative_sources(shelf):
    plan = Plan(sub_questions=[sub(1, "What does ISO 13485 cover?", tiers=["blog"])])
    kept = guarded(inquiry_of(shelf.catalog, "ISO?"), plan)
    assert kept.sub_questions[0].tiers == ("authoritative",)
    assert "about a standard" in kept.adjustments[0]


def test_an_edited_plan_of_an_unknown_kind_is_refused(shelf):
    with pytest.raises(UsageError, match="'poem' is none of"):
        shelf.ask("Who owns Acme?", plan=Plan(kind="poem", sub_questions=[sub(1, "Who owns Acme?")]))


def test_asking_what_a_thing_is_called_is_not_asking_why(catalog):
    assert planned(catalog, "澜川大桥又被称为什么？").kind == "fact"
    assert planned(catalog, "这项工作为什么暂停？").kind == "why"


def test_a_curators_rules_hold_at_once(catalog, home):
    rules = home / "routing.yaml"
    rules.write_text("rules:\n- {name: recalls, match: recall, tiers: [authoritative], reason: Ours.}\n- name: why\n")
    [asked] = planned(catalog, "Which Acme pumps were recalled?").sub_questions
    assert (asked.tiers, asked.reason) == (("authoritative",), "Ours.")
    assert planned(catalog, "Why did Acme fail?").kind == "fact"
    rules.unlink()
    assert planned(catalog, "Why did Acme fail?").kind == "why"


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ("rules: [{name: a, match: '(open'}]", "the rule 'a'"),
        ("rules: [{name: a, kind: poem}]", "'poem' is none of"),
        ("rules: [{name: a, mach: b}]", "mach"),
        ("rules: [", "not valid YAML"),
    ],
)
def test_a_fault_in_the_rules_is_named(catalog, home, written, named):
    (home / "routing.yaml").write_text(written)
    with pytest.raises(SourcebookError, match=named):
        planned(catalog, "Who owns Acme?")


def test_both_languages_have_every_phrase():
    assert set(_language("en")["phrases"]) == set(_language("zh")["phrases"])
