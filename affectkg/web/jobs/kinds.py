"""What an area of the workbench declares of its long work."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from affectkg.web.messages import Labels


@dataclass(frozen=True, kw_only=True)
class JobKind:
    """A kind of job. Its functions must be those of a module, since they are kept by name."""

    work: Callable[..., object]
    """`work(store, folder, **arguments)` runs in another process, and gives the result."""
    show: Callable[[Any, Any], Any]
    """`show(context, job)` answers with the result's page, or sends the browser on."""
    labels: Labels = field(default_factory=dict)
    stores_lexicon: bool = False
    """Whether it stores a version of the job's lexicon. Such jobs run one at a time."""

    @property
    def name(self) -> str:
        """What tells it from the other kinds in a record."""
        return f"{self.work.__module__}.{self.work.__qualname__}"


@dataclass(frozen=True)
class JobRequest:
    """All that is needed to do a job, or to do it again."""

    kind: JobKind
    arguments: dict[str, Any]
