import pytest

from rules import Longest
from tests.load.bench.single import slowest_board


@pytest.mark.parametrize("rule", Longest)
def test_the_benchmarks_slowest_boards_are_legal_and_full(rule):
    assert not slowest_board(rule).board(0).empty()
