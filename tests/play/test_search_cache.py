import pytest

from balance_app.play.analysis import NoAnswerError, NotYetError, SearchCache


def double(number, control):
    return 2 * number


@pytest.fixture
def wanted():
    return []


@pytest.fixture
def cache(wanted):
    cache = SearchCache(wanted.append)
    with pytest.raises(NotYetError):
        cache.take("doubling", double, 4)
    return cache


def test_an_answer_that_is_taken_is_neither_kept_nor_still_wanted(cache, wanted):
    assert cache.in_use == {wanted[0]: True}
    cache.answers[wanted[0]] = wanted[0].search(None)
    assert cache.take("doubling", double, 4) == 8
    assert (cache.answers, cache.in_use) == ({}, {})


def test_a_failure_that_is_taken_can_be_searched_for_again(cache, wanted):
    cache.answers[wanted[0]] = NoAnswerError("Cancelled.")
    with pytest.raises(NoAnswerError, match="Cancelled"):
        cache.take("doubling", double, 4)
    with pytest.raises(NotYetError):
        cache.take("doubling", double, 4)
    assert wanted == [wanted[0]] * 2
