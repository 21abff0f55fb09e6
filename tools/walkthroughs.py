"""Running the walkthroughs, and writing what they print back into their pages.

A step is a block of `sh` or `python`. If a block of `text` follows it directly, that is its output.
"""

import ast
import contextlib
import io
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs/walkthroughs").glob("*.md"))
_STEP = re.compile(
    r"```(?P<language>sh|python)\n(?P<code>.*?)```\n(?:\n```text\n(?P<output>.*?)```)?", re.DOTALL
)
_TERMINAL = {"TERM": "dumb", "COLUMNS": "80"}


@dataclass(frozen=True)
class Step:
    """A block of code, with what the page says that it prints and what it did print."""

    code: str
    documented: str | None
    printed: str
    place: tuple[int, int]
    """Where the documented output starts and ends in the page."""


def run(page: Path, folder: Path) -> Iterator[Step]:
    """Take a page's steps in an empty folder, with the default store."""
    variables: dict[str, Any] = {}
    with contextlib.chdir(folder):
        for block in _STEP.finditer(page.read_text("utf-8")):
            code = block["code"]
            printed = _run_shell(code) if block["language"] == "sh" else _run_cell(code, variables)
            trimmed = "".join(f"{line.rstrip()}\n" for line in printed.strip("\r\n").splitlines())
            yield Step(code, block["output"], trimmed, block.span("output"))


def _run_shell(commands: str) -> str:
    """Give what commands print on a terminal, where tables are laid out for reading."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    screen, terminal = os.openpty()
    line = ["sh", "-ec", commands]
    environment = os.environ | _TERMINAL | {"PATH": path}
    printed = b""
    with subprocess.Popen(line, stdout=terminal, env=environment) as process:
        os.close(terminal)
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while piece := os.read(screen, 4096):
                printed += piece
    os.close(screen)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, commands)
    return printed.decode()


def _run_cell(code: str, variables: dict[str, Any]) -> str:
    """Give what a notebook's cell prints, and then the value of its last expression."""
    *statements, last = ast.parse(code).body
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(ast.Module(statements, []), "<cell>", "exec"), variables)
        exec(compile(ast.Interactive([last]), "<cell>", "single"), variables)
    return printed.getvalue()


def _rewrite(page: Path) -> None:
    with TemporaryDirectory() as folder:
        os.environ["AFFECTKG_STORE"] = str(Path(folder, "store"))
        steps = list(run(page, Path(folder)))
    text = page.read_text("utf-8")
    for step in reversed(steps):
        if step.documented is not None:
            start, end = step.place
            text = text[:start] + step.printed + text[end:]
    page.write_text(text, "utf-8")


if __name__ == "__main__":
    for walkthrough in [Path(name).absolute() for name in sys.argv[1:]] or PAGES:
        _rewrite(walkthrough)
