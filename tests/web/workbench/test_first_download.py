"""The first run in a browser, with a stand-in for the host of a model that the cache lacks."""

import re
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from affectkg import resources
from tests.servers import affectkg_server
from tests.stand_in_server import serving

ENCODER = resources.resource("encoder")


@pytest.fixture(scope="module")
def host():
    with serving() as server:
        yield server


@pytest.fixture(scope="module")
def origin(real_resources, host, tmp_path_factory):
    cache = tmp_path_factory.mktemp("first-run")
    for folder in real_resources.iterdir():
        if folder.is_symlink() and folder.name != ENCODER.key:
            (cache / folder.name).symlink_to(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AFFECTKG_CACHE", str(cache))
        patch.setenv("HF_ENDPOINT", host.address)
        with affectkg_server(cache / "store") as address:
            yield address


def test_a_failed_download_is_explained_retried_and_cancelled(visitor, host, real_resources):
    page = visitor.page
    host.answer = lambda request: request.reply(503)
    visitor.open("/-/expand")
    page.get_by_label("Desired words").first.fill("friendly, helpful")
    page.get_by_label("Undesired words").fill("rude")
    corpus = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"The crew was rude."}
    page.get_by_label("Corpus", exact=True).set_input_files(corpus)
    page.get_by_label("Name", exact=True).fill("first")
    page.get_by_label("Size in words").fill("20")
    visitor.press("button", "Grow the lexicon")
    expect(page.get_by_role("alert")).to_contain_text(f"Could not download {ENCODER.title}")
    expect(page.get_by_role("alert")).to_contain_text("error 503")
    expect(page.get_by_role("alert")).not_to_contain_text("affectkg resources")
    expect(page.locator("main")).to_contain_text("No version of first was stored")

    seen = threading.Event()

    def serve_with_a_pause(request):
        name = request.path.partition(f"{ENCODER.version}/")[2]
        content = (real_resources / ENCODER.key / name).read_bytes()
        request.reply(200, content, cut_at=len(content) // 2)
        seen.wait()
        with suppress(ConnectionError):  # the job that was cancelled
            request.wfile.write(content[len(content) // 2 :])

    host.answer = serve_with_a_pause
    try:
        visitor.press("button", "Retry")
        expect(page.locator("#job-progress")).to_contain_text(re.compile(r"11\.\d MB of 23\.0 MB"))
        visitor.press("button", "Cancel")
        expect(page.locator("main")).to_contain_text("It was cancelled")
        visitor.press("button", "Retry")
        page.locator("#job-progress").wait_for()
        visitor.open("/-/jobs")
        expect(page.locator("#active-jobs")).to_contain_text("Downloading")
    finally:
        seen.set()
    expect(page.locator("#past-jobs")).to_contain_text("Done")
    visitor.press("link", "Grow the lexicon first")
    expect(page.get_by_role("status").first).to_contain_text("Stored first@1")
