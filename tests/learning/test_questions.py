import pytest

from sourcebook.learning.questions import question_for
from sourcebook.text.language import language_of
from sourcebook.text.quantities import find_quantities


@pytest.mark.parametrize(
    ("sentence", "question"),
    [
        ("On Saturdays, the library closes at 18:00", "At what time does the library close on Saturdays?"),
        ("The mooring fee is £12 for each boat", "How much is the mooring fee for each boat?"),
        ("Members may borrow up to 10 books at a time", "How many books may members borrow at a time?"),
        ("Corvane Cells employs 640 people in Eastmere", "How many people does Corvane Cells employ in Eastmere?"),
        ("The lighthouse is 41 metres tall", "How tall is the lighthouse?"),
        ("A permit lasts for 30 days", "How long does a permit last?"),
        ("普通图书的借阅期限为30天", "普通图书的借阅期限为多久？"),
        ("It costs £4", ""),
        ("The plant has a capacity of 3 GWh, the company said", ""),
    ],
)
def test_a_sentence_becomes_a_question_that_reads_well_or_none(sentence, question):
    [figure] = find_quantities(sentence)
    assert (
        question_for(language_of(sentence), sentence[: figure.start], figure.kind, sentence[figure.end :]) == question
    )
