"""A job as it is kept on disk: what was asked, how far it is, and what came of it."""

import json
import pickle
import time
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from affectkg._support.atomic_files import replacing
from affectkg._support.progress import Progress
from affectkg.errors import InputError
from affectkg.web.jobs.kinds import JobRequest

State = Literal["queued", "running", "done", "failed", "cancelled", "interrupted"]

_RECORD = "record.json"
_REQUEST = "request.pickle"
RESULT = "result.pickle"
FILES = "files"


@dataclass
class Step:
    """One line of a job's progress."""

    text: str
    is_note: bool = False
    has_ended: bool = False
    done: float = 0
    total: float | None = None
    in_bytes: bool = False


@dataclass(kw_only=True)
class Job:
    """One piece of long work. Times are in seconds since 1970."""

    home: Path
    title: str
    kind_name: str
    state: State = "queued"
    created_at: float = field(default_factory=time.time)
    began_at: float | None = None
    ended_at: float | None = None
    """Unknown if the server was killed."""
    lexicon: str | None = None
    lexicon_identity: str = ""
    """Which lexicon had that name when the job ended. See `lexicon_identity`."""
    stores_lexicon: bool = False
    earlier_version: int = 0
    """The number that its lexicon had when it began, by which to tell what it has stored."""
    stored: list[str] = field(default_factory=list)
    """If it did not end well: the versions that were stored all the same."""
    form: dict[str, list[str]] | None = None
    form_path: str = "/"
    steps: list[Step] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    error: str = ""
    is_mistake: bool = False
    """Whether the error lies in what was given, so that trying again would not help."""
    details: str = ""
    """More about the error, for somebody who knows the machine."""

    @classmethod
    def load(cls, home: Path) -> "Job | None":
        """Read a record, unless it is gone or damaged."""
        try:
            fields = json.loads((home / _RECORD).read_bytes())
            fields["steps"] = [Step(**step) for step in fields["steps"]]
            return cls(home=home, **fields)
        except (KeyError, OSError, TypeError, ValueError):
            return None

    def save(self) -> None:
        """Write the record."""
        fields = asdict(self)
        del fields["home"]
        with replacing(self.home / _RECORD) as stream:
            stream.write(json.dumps(fields).encode())

    def save_request(self, request: JobRequest) -> None:
        """Keep what was asked."""
        (self.home / _REQUEST).write_bytes(pickle.dumps(request))

    def note_progress(self, event: Progress) -> None:
        """Take an event into the steps. A step that is repeated keeps its one line."""
        step = next((step for step in self.steps if step.text == event.text), None)
        if step is None:
            step = Step(event.text, is_note=event.kind == "note", in_bytes=event.in_bytes)
            self.steps.append(step)
        step.done = event.done
        step.total = event.total
        step.has_ended = event.kind in ("note", "ended")

    @property
    def lexicon_name(self) -> str:
        """The name of its lexicon, without a version's number."""
        return (self.lexicon or "").partition("@")[0]

    @property
    def key(self) -> str:
        """Its name in addresses."""
        return self.home.name

    @property
    def address(self) -> str:
        """Its page, which shows its progress and then its result."""
        return f"/-/jobs/{self.key}"

    @property
    def form_address(self) -> str:
        """Its form, filled in as it was."""
        return f"{self.form_path}{'&' if '?' in self.form_path else '?'}job={self.key}"

    @property
    def folder(self) -> Path:
        """Where its work puts files."""
        return self.home / FILES

    def file_address(self, name: str) -> str:
        """Link to the download of a file in its folder."""
        return f"{self.address}/files/{quote(name)}"

    @property
    def is_active(self) -> bool:
        """Whether it waits or runs."""
        return self.state in ("queued", "running")

    @property
    def started(self) -> datetime:
        """When it was asked for, in this machine's time zone."""
        return datetime.fromtimestamp(self.created_at, UTC).astimezone()

    @property
    def seconds(self) -> float | None:
        """How long it has worked, if that is known."""
        end = time.time() if self.is_active else self.ended_at
        return end - self.began_at if end and self.began_at else None

    @property
    def request(self) -> JobRequest:
        """What was asked."""
        request: JobRequest = self._unpickled(_REQUEST)
        return request

    @property
    def arguments(self) -> dict[str, Any]:
        """Those that its work was given."""
        return self.request.arguments

    def result(self) -> Any:
        """Read what its work gave back."""
        return self._unpickled(RESULT)

    def report(self, summary: str) -> str:
        """Make a notice of a line and the warnings."""
        return "\n".join([summary, *self.warnings])

    def _unpickled(self, name: str) -> Any:
        """Read one of our own files, from a folder that nobody else can write to."""
        try:
            return pickle.loads((self.home / name).read_bytes())
        except (AttributeError, EOFError, ImportError, OSError, pickle.PickleError) as error:
            raise InputError(
                "This job's record is damaged, or from another release of affectkg. "
                "Start the job again from its form."
            ) from error
