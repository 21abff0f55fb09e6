"""Until exchange/ uses `run_named_query`."""

from collections.abc import Sequence
from typing import Any

from affectkg.core.table import Table
from affectkg.lexicons.stored import StoredLexicon
from affectkg.querying.service import run_named_query


def query(database: Any, name: str, parameters: Any, lexicons: Sequence[str]) -> Table:
    """Run a named query on one lexicon."""
    return run_named_query(StoredLexicon.find(database.snapshot(), lexicons[0]), name, parameters)
