"""Old name, until its caller has moved."""

from typing import Any

from affectkg.core.version import Version
from affectkg.expansion.service import ExpansionService


def expand(database: Any, seeds: str, name: str, *, sources: list[str]) -> Version:
    """Use `Store.expand`."""
    return ExpansionService(database.location).expand(seeds, name=name, sources=sources)
