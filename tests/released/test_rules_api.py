import pytest

from tests.released.rules_of_1_0_0 import CHECKS


@pytest.mark.parametrize("check", CHECKS)
def test_a_program_for_the_first_release_still_runs(check):
    check()
