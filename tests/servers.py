"""Real servers on loopback, for the length of a block."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

ROOT = Path(__file__).parent.parent
VIRTUOSO = """[Database]
DatabaseFile = {folder}/virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
[HTTPServer]
ServerPort = 127.0.0.1:{http}
[SPARQL]
ResultSetMaxRows = 100
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(line, **options):
    with subprocess.Popen(list(map(str, line)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def affectkg_server(store, *options):
    line = [sys.executable, "-m", "affectkg", "serve", "--port", 0, "--store", store, *options]
    with running(
        line, stderr=subprocess.PIPE, text=True, env=os.environ | {"AFFECTKG_QUIET": ""}
    ) as process:
        yield re.search(r"http://\S+(?=/ )", process.stderr.readline())[0]


@contextmanager
def oxigraph_server(folder):
    address = f"127.0.0.1:{free_port()}"
    line = [
        Path(sys.executable).with_name("oxigraph"),
        "serve",
        "--location",
        folder,
        "--bind",
        address,
    ]
    with running(line, stderr=subprocess.PIPE) as process:
        assert b"Listening" in process.stderr.readline()
        yield f"http://{address}"


@contextmanager
def virtuoso_server(folder):
    """Start the Virtuoso that `make test-slow` installs, or one on the PATH."""
    program = shutil.which("virtuoso-t") or ROOT / ".venv/virtuoso/bin/virtuoso-t"
    port = free_port()
    (folder / "virtuoso.ini").write_text(VIRTUOSO.format(folder=folder, sql=free_port(), http=port))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with running(
        [program, "+foreground", "+configfile", folder / "virtuoso.ini"], cwd=folder, **quiet
    ) as process:
        while process.poll() is None:
            with suppress(requests.ConnectionError):
                requests.get(f"http://127.0.0.1:{port}/sparql")
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/sparql"
