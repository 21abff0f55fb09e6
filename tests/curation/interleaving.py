"""Letting one write commit after another has been worked out, and before that is stored."""

from contextlib import contextmanager

import pytest

from affectkg.storage.database import Database
from affectkg.storage.remote import RemoteDatabase


@contextmanager
def before_the_next_write(action):
    waiting = [action]

    def delayed(write):
        def run(*arguments):
            if waiting:
                waiting.pop()()
            return write(*arguments)

        return run

    with pytest.MonkeyPatch.context() as patch:
        for kind in (Database, RemoteDatabase):
            for method in ("add_batches", "amend"):
                patch.setattr(kind, method, delayed(getattr(kind, method)))
        yield
