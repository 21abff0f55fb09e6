import pytest

from tests.expansion.helpers import grow


@pytest.fixture(scope="session")
def broadcaster(real_resources):
    return grow("broadcaster")
