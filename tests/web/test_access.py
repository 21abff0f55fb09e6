"""Who may change what."""

import re

import requests

from affectkg.web import workbench
from tests.servers import affectkg_server
from tests.web.browsing import AS_A_BROWSER

# Posts that only read: a text or a long query stays out of the address.
OPEN_TO_ANYONE = {"/-/score", "/-/query"}


def posted_paths():
    paths = {route.path for route in workbench.ROUTES if "POST" in route.methods}
    return sorted(re.sub(r"\{.*?\}", "tv", path) for path in paths - OPEN_TO_ANYONE)


def test_a_change_needs_the_token_and_the_same_site(origin, poster):
    for fields, headers in (
        ({}, {}),
        ({"token": "guess"}, {}),
        ({"token": poster.token}, {"Origin": "https://example.org"}),
        ({"token": poster.token}, {"Sec-Fetch-Site": "cross-site"}),
        ({"token": poster.token}, {"X-Forwarded-For": "192.0.2.1"}),
    ):
        for path in posted_paths():
            assert requests.post(origin + path, fields, headers=headers).status_code == 403, path


def test_a_form_never_leads_to_another_site(origin, poster):
    reply = poster.post("/-/reviews/tv", back="//example.org/", term="dull", decision="reject")
    assert reply.ok and reply.url.startswith(f"{origin}/")


def test_a_public_server_changes_nothing_and_hides_reasons(folder, poster):
    poster.post("/-/reviews/tv", term="dishonest", decision="set", value="-1", reason="hush")
    with affectkg_server(folder, "--public") as public:
        for path in posted_paths():
            assert requests.post(public + path, {"token": poster.token}).status_code == 403, path
        for path in (
            "/-/browse/tv?q=dishonest",
            "/-/diff/tv",
            "/-/export/tv",
            "/-/word/tv?term=dishonest",
        ):
            page = requests.get(public + path, headers=AS_A_BROWSER)
            assert page.ok and "dishonest" in page.text, path
            assert "hush" not in page.text and 'method="post"' not in page.text, path
