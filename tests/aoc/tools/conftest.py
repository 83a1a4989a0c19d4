import pytest

from support.comparing import GENERATOR


@pytest.fixture
def pebbles(user):
    user.day(input="10\n20\n30")
    user.extend("days/day01.py", GENERATOR)
    return lambda source: user.extend("days/day01.py", source)
