import pytest

from sourcebook.records.answers import Quote
from sourcebook.research.checks.answers import answer_fault
from sourcebook.research.checks.claims import claim_fault
from sourcebook.settings import load_settings

FERRY = "The Holm ferry must leave Skarn within 30 minutes of the tide, and does not carry dogs."
FEE = "车位租金为每月300元，承租人不得转租。"


@pytest.fixture
def settings(home):
    return load_settings(home)


@pytest.mark.parametrize(
    ("quote", "claim"),
    [
        (FERRY, "According to Harbour Notice 12, the Holm ferry carries no dogs."),
        (FERRY, "Dogs are not taken on the Holm ferry."),
        (FERRY, "Holm 渡轮不载狗。"),
        (FEE, "车位每月租金为三百元。"),
        (FEE, "《停车场管理办法》第8条规定，承租人不得转租。"),
        ("Velm bought Tarn for €38 million.", "Tarn was acquired by Velm for 38,000,000 euros."),
    ],
)
def test_a_true_claim_may_reword_translate_and_name_its_source(settings, quote, claim):
    assert (
        claim_fault(settings, claim, [Quote(text=quote, heading="Harbour Notice 12. 停车场管理办法. 第八条")]) is None
    )


@pytest.mark.parametrize(
    ("quote", "claim", "fault"),
    [
        (FERRY, "The Holm ferry must leave Skarn within 40 minutes of the tide.", "figure"),
        (FERRY, "The Holm ferry must leave Skarn within 30 hours of the tide.", "figure"),
        (FERRY, "The Holm ferry must leave Oxna within 30 minutes of the tide.", "name"),
        (FERRY, "The Holm ferry may leave Skarn.", "modality"),
        (FERRY, "The Holm ferry does carry dogs.", "negation"),
        (FERRY, "The Holm ferry leaves late because its crew is on strike.", "not_entailed"),
        (FERRY, "The Holm ferry does not carry dogs; see https://example.org/pay.", "address"),
        ("Adults pay £6. Children pay £3.", "Adults pay £3.", "figure"),
        ("Leave at least 30 minutes.", "Leave at most 30 minutes.", "figure"),
        (FEE, "车位租金为每年300元。", "figure"),
        (FEE, "承租人可以转租。", "modality"),
    ],
)
def test_a_corrupted_claim_is_removed_with_its_reason(settings, quote, claim, fault):
    assert claim_fault(settings, claim, [Quote(text=quote)]).code == f"fault_{fault}"


def test_a_sum_that_code_did_may_be_stated_and_no_other(settings):
    quotes, claim = [Quote(text="Sales were 80 in 2023 and 120 in 2024.")], "Sales rose by 40 from 2023 to 2024."
    assert claim_fault(settings, claim, quotes, ["40"]) is None
    assert claim_fault(settings, claim, quotes).code == "fault_figure"


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("How soon after the tide must the ferry leave?", "Within half an hour (30 minutes)", "45 minutes"),
        ("Where does the ferry leave from?", "Skarn", "Oxna"),
        ("Does the Holm ferry carry dogs?", "no", "yes"),
    ],
)
def test_the_short_answer_is_checked_too(settings, question, right, wrong):
    def fault(answer):
        return answer_fault(settings, question, answer, [FERRY], [Quote(text=FERRY)])

    assert fault(right) is None
    assert fault(wrong)
