"""Running the commands that users run, in a scratch folder, with their time and memory."""

import io
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

# A child starts with its parent's peak memory, so a small process in between takes the reading.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[2:])
seconds = time.perf_counter() - start
print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=open(sys.argv[1], "w"))
sys.exit(status)
"""


@dataclass(frozen=True)
class Result:
    """A finished process."""

    output: str
    seconds: float
    megabytes: float
    errors: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


@dataclass(frozen=True)
class Bench:
    """A scratch folder with a store of its own."""

    folder: Path

    @property
    def store(self) -> Path:
        """The store that the commands use."""
        return self.folder / "store"

    def python(self, *arguments: object, check: bool = True, **environment: str) -> Result:
        """Run Python as a new process."""
        variables = os.environ | {"AFFECTKG_STORE": str(self.store)} | environment
        line = [sys.executable, "-c", _METER, self.folder / "meter", sys.executable, *arguments]
        done = subprocess.run(list(map(str, line)), capture_output=True, text=True, env=variables)
        if check and done.returncode:
            sys.exit(f"{arguments} failed:\n{done.stderr}")
        seconds, peak = map(float, (self.folder / "meter").read_text().split())
        return Result(
            done.stdout, seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), done.stderr
        )

    def run(self, *arguments: object, check: bool = True, **environment: str) -> Result:
        """Run an affectkg command."""
        return self.python("-m", "affectkg", *arguments, check=check, **environment)

    def median(self, *arguments: object, runs: int = 3) -> Result:
        """Run a command several times, and give the run of median length."""
        results = sorted((self.run(*arguments) for _ in range(runs)), key=lambda r: r.seconds)
        return results[runs // 2]

    def table(self, *arguments: object) -> pl.DataFrame:
        """Run a command that prints a table."""
        output = self.run(*arguments, "--format", "csv").output
        return pl.read_csv(io.StringIO(output), infer_schema_length=None)

    def rate(self, lexicon: str, terms: Iterable[str], column: str = "term") -> pl.DataFrame:
        """Rate terms or synsets with the `rate` command."""
        pl.DataFrame({column: list(terms)}).write_csv(self.folder / "terms.csv")
        return self.table("rate", lexicon, self.folder / "terms.csv")


def seconds_for(call: Callable[[], object]) -> float:
    """Time one call."""
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def reference(path: str) -> Path:
    """Find a file of outside data."""
    folder = os.environ.get("AFFECTKG_REFERENCE")
    if not folder:
        sys.exit("Set AFFECTKG_REFERENCE to the folder that docs/benchmarks.md describes.")
    return Path(folder) / path
