import hashlib
import io
import random
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from affectkg import ResourceError, resources

CONTENT = random.Random(0).randbytes(400_000)


def zipped(content=CONTENT):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("../../other/words", b"not wanted")
        archive.writestr("pack/toy/words", content)
    return stream.getvalue()


@pytest.fixture
def toy(web, tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("AFFECTKG_DOWNLOAD_FROM")
    files = {"words": hashlib.sha256(CONTENT).hexdigest()}
    sources = [{"url": f"{web.address}/toy.zip"}]
    return resources.Resource("toy", "Toy", "1", "https://example.org/", sources, files, "toy")


def ranged(limit=None):
    def answer(request):
        start = int(request.headers.get("Range", "bytes=0-")[6:-1])
        request.reply(206 if start else 200, zipped()[start:], cut_at=limit)

    return answer


def test_one_download_serves_all_later_and_concurrent_calls(toy, web):
    web.answer = ranged()
    with ThreadPoolExecutor(4) as pool:
        [folder] = set(pool.map(resources.folder, [toy] * 4))
    assert (folder / "words").read_bytes() == CONTENT
    assert sorted(path.name for path in folder.iterdir()) == [
        "checksums.json",
        "sizes.json",
        "words",
    ]
    assert len(web.requests) == 1


def test_a_broken_download_resumes(toy, web):
    web.answer = ranged(limit=150_000)
    assert (resources.folder(toy) / "words").read_bytes() == CONTENT
    assert ["Range" in headers for _, headers in web.requests][:2] == [False, True]


@pytest.mark.parametrize("ranges", [True, False])
def test_the_next_run_resumes_or_starts_over(toy, web, ranges):
    web.answer = lambda r: r.reply(503) if web.requests[1:] else ranged(limit=150_000)(r)
    with pytest.raises(ResourceError, match="503"):
        resources.folder(toy)
    web.answer = ranged() if ranges else lambda request: request.reply(200, zipped())
    assert (resources.folder(toy) / "words").read_bytes() == CONTENT
    assert "Range" in web.requests[-1][1]


@pytest.mark.parametrize("first", [zipped(b"tampered"), b"<html>Log in first</html>"])
def test_a_source_with_wrong_content_gives_way_to_the_next(toy, web, first):
    toy = replace(toy, sources=[{"url": f"{web.address}/first.zip"}, *toy.sources])
    web.answer = lambda request: request.reply(200, first if "first" in request.path else zipped())
    assert (resources.folder(toy) / "words").read_bytes() == CONTENT


def test_a_missing_resource_says_how_to_supply_it(toy):
    with pytest.raises(ResourceError, match=r"(?s)404.*affectkg resources add toy PATH"):
        resources.folder(toy)
    assert not resources.is_present(toy)


def test_the_makers_download_can_be_skipped(toy, web, monkeypatch):
    monkeypatch.setenv("AFFECTKG_DOWNLOAD_FROM", "conda-forge")
    with pytest.raises(ResourceError):
        resources.folder(toy)
    assert web.requests == []


@pytest.mark.parametrize("source", ["toy.zip", "toy-1-0.tar.bz2", "pack", "pack/toy"])
def test_a_resource_can_be_supplied(toy, web, tmp_path, source):
    (tmp_path / "toy.zip").write_bytes(zipped())
    (tmp_path / "pack/toy").mkdir(parents=True)
    (tmp_path / "pack/toy/words").write_bytes(CONTENT)
    with tarfile.open(tmp_path / "toy-1-0.tar.bz2", "w:bz2") as archive:
        archive.add(tmp_path / "pack", "pack")
    resources.add(toy, tmp_path / source)
    assert (resources.folder(toy) / "words").read_bytes() == CONTENT
    assert web.requests == []


def test_a_wrong_file_does_not_replace_a_good_one(toy, web, tmp_path):
    web.answer = ranged()
    resources.folder(toy)
    (tmp_path / "toy.zip").write_bytes(zipped(b"another release"))
    with pytest.raises(ResourceError, match="checksum"):
        resources.add(toy, tmp_path / "toy.zip")
    assert resources.verify(toy) == []


def test_damage_is_found_and_mended(toy, web):
    web.answer = ranged()
    path = resources.folder(toy) / "words"
    path.write_bytes(CONTENT[:100])
    assert (resources.folder(toy) / "words").read_bytes() == CONTENT
    path.write_bytes(CONTENT[::-1])
    assert resources.verify(toy) == ["words"]
    resources.add(toy)
    assert resources.verify(toy) == []
    resources.remove(toy)
    assert not resources.is_present(toy)


def test_a_linked_folder_is_rebuilt_and_its_target_kept(toy, web, tmp_path):
    web.answer = ranged()
    folder = resources.folder(toy)
    elsewhere = folder.rename(tmp_path / "elsewhere")
    folder.symlink_to(elsewhere)
    (elsewhere / "words").write_bytes(b"cut")
    assert (resources.folder(toy) / "words").read_bytes() == CONTENT
    assert (elsewhere / "words").read_bytes() == b"cut"
