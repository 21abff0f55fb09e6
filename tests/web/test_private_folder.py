import os
import stat
import time

import pytest

from affectkg.web import private_folder
from affectkg.web.private_folder import PrivateFolder


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path))


def add(folder, *, days_old, size=10):
    item = folder.new_item("uploads")
    (item / "file").write_bytes(b"x" * size)
    os.utime(item, (0, time.time() - days_old * 24 * 3600))
    return item


def test_only_its_owner_can_enter_and_each_store_has_its_own_token():
    folder = PrivateFolder("one")
    assert stat.S_IMODE(folder.path.stat().st_mode) == 0o700
    assert folder.form_token == PrivateFolder("one").form_token != PrivateFolder("two").form_token


def test_a_key_cannot_name_a_path():
    folder = PrivateFolder("one")
    add(folder, days_old=0)
    assert folder.item("uploads", "..") is None and folder.item("uploads", "") is None


def test_what_is_too_old_or_too_much_is_deleted(monkeypatch):
    monkeypatch.setattr(private_folder, "BYTES_KEPT", 25)
    folder, other = PrivateFolder("one"), PrivateFolder("two")
    items = [add(folder, days_old=days) for days in (1, 2, 3)]
    items += [add(other, days_old=29, size=100), add(other, days_old=31)]
    folder.prune()
    assert [item.exists() for item in items] == [True, True, False, True, False]
