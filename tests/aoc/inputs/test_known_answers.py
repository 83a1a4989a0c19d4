from hashlib import sha256

import pytest

from aoc.inputs.known_answers import WORTH_LOADING_OPENSSL, input_key


@pytest.mark.parametrize("size", [1, WORTH_LOADING_OPENSSL])
def test_an_input_of_any_size_is_known_by_its_sha256(size):
    text = "é" * size
    assert input_key(text) == f"sha256:{sha256(text.encode()).hexdigest()}"
