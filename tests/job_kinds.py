"""Jobs that stop where a test wants them. A worker imports this module, so it is kept light."""

import os
import subprocess
import sys
import threading

from affectkg._support.progress import note, progress
from affectkg.errors import warn
from affectkg.web.jobs.kinds import JobKind


def _quick(store, folder, *, text):
    (folder / "out.txt").write_text(text)
    warn(f"Mind {folder / 'out.txt'}. Try --brand.")
    return os.getpid()


def _endless(store, folder, *, ratings=None, name=None):
    if ratings:
        store.import_lexicon(ratings, name=name, language="de")
    (folder / "half.txt").touch()
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    note(f"{os.getpid()} {child.pid}")
    with progress("Waiting", 4) as advance:
        advance(1)
        threading.Event().wait()


def _crash(store, folder):
    os._exit(1)


QUICK = JobKind(work=_quick, show=print, labels={"--brand": "Brands"})
ENDLESS = JobKind(work=_endless, show=print)
STORING = JobKind(work=_endless, show=print, stores_lexicon=True)
CRASH = JobKind(work=_crash, show=print)
