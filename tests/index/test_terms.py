from sourcebook.index.terms import passage_vector, query_vector


def test_words_about_the_asking_count_for_less():
    assert sorted(query_vector("Please answer: Acme revenue", ["acm"]).values()) == [0.25, 0.25, 0.25, 1]


def test_repetition_and_brevity_raise_a_weight_with_diminishing_returns():
    (slot,) = query_vector("lithium")
    once, twice, often = (passage_vector("lithium " * n + "cell " * (20 - n))[slot] for n in (1, 2, 20))
    assert passage_vector("lithium " + "cell " * 300)[slot] < once < twice < often < 3 * once
