"""A real SIGKILL during a write. test_faults.py does this for every command, in the slow suite."""

import itertools
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from affectkg import Store

DYING = Path(__file__).with_name("dying.py")


def review_killed_at(step, folder):
    command = ["review", "toy", "dire", "--reject", "--store", str(folder)]
    return subprocess.run([sys.executable, DYING, str(step), *command], cwd=folder).returncode


def generations(folder):
    return len(list((folder / "generations").iterdir()))


def whole_versions(folder):
    """Check each version against the shapes and its hash, and give their numbers."""
    state = Store(folder).state()
    for version in state.versions:
        found = state.open(version).graph.verify()
        assert (found.violations, found.content_hash) == ((), version.content_hash)
    return tuple(version.number for version in state.versions)


def test_a_killed_review_is_stored_whole_or_not_at_all(toy_folder, tmp_path):
    outcomes = set()
    for step in itertools.count(3, 2):  # the first steps only take the lock
        folder = shutil.copytree(toy_folder, tmp_path / f"killed at {step}")
        assert review_killed_at(step, folder) == -signal.SIGKILL
        numbers = whole_versions(folder)
        outcomes.add((numbers, generations(folder)))

        Store(folder).review("toy", "good", "accept")
        assert whole_versions(folder) == (*numbers, len(numbers) + 1)
        if numbers == (1, 2):
            break
    before_drafting, while_drafting, after_publishing = ((1,), 1), ((1,), 2), ((1, 2), 2)
    assert outcomes == {before_drafting, while_drafting, after_publishing}
