import pytest

from sourcebook.models.reranker import in_latin_script, relevance
from sourcebook.settings import load_settings

ENGLISH = ["Berlin has about 3.7 million inhabitants.", "Bananas are rich in potassium."]
CHINESE = ["柏林约有370万居民。", "香蕉富含钾。"]


@pytest.mark.parametrize("question", ["How many people live in Berlin?", "柏林有多少人口？"])
@pytest.mark.parametrize("texts", [ENGLISH, CHINESE])
def test_an_answer_is_relevant_in_either_language(home, question, texts):
    right, wrong = relevance(load_settings(), question, texts)
    assert 0 <= wrong < 0.1 < 0.5 < right <= 1


def test_each_text_keeps_its_own_score_whatever_is_read_beside_it(home):
    texts, question = [*reversed(ENGLISH), ENGLISH[1]], "How many people live in Berlin?"
    alone = [relevance(load_settings(), question, [text])[0] for text in texts]
    assert relevance(load_settings(), question, texts) == alone


def test_a_greek_letter_does_not_call_for_the_slower_model():
    assert in_latin_script("β-blockers improve outcomes at the café")
    assert not in_latin_script("STM32F407的主频")
