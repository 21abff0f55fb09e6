import pytest

from tests.graphs import assertion
from tests.knowledge.helpers import DUMP


@pytest.fixture
def dump(tmp_path):
    (tmp_path / "dump.csv").write_text("".join(assertion(*edge) for edge in DUMP))
    return tmp_path / "dump.csv"
