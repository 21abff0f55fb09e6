"""What the server and an expansion's process send each other."""

from dataclasses import dataclass, field

from affectkg.core.version import Version


@dataclass(frozen=True, kw_only=True)
class ExpansionRequest:
    """Arguments of `Store.expand`. With no seeds, the lexicon of that name is expanded again."""

    name: str
    seeds: str | dict[str, list[str]] | None = None
    size: int | None = None
    encoding: str | None = None


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How an expansion ended: with a version, or with an error."""

    version: Version | None = None
    error: str = ""
    warnings: list[str] = field(default_factory=list)
