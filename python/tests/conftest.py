import pytest

import ponens


@pytest.fixture
def machine():
    return ponens.Machine()
