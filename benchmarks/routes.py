"""Timing the pages, jobs and API of a real server, with the requests that a browser would send."""

import itertools
import re
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import polars as pl
import requests

from benchmarks.harness import Bench, seconds_for
from benchmarks.text_speed import SHORT
from tests.servers import affectkg_server

Timings = Iterator[tuple[str, str]]
"""What was asked for, and how long it took."""

_REPEATS = 5
_SLOW_FIRST_TIME = 200  # milliseconds
_API_TEXTS = 1000
# RAND keeps the server from remembering the answer.
_POINT_QUERY = "SELECT * {<NAME/entry/TERM> ?p ?o FILTER (RAND() < 2)}"
_PAGES = {
    "the lexicons": "/",
    "overview": "/lexicon/NAME",
    "word": "/-/word/NAME?term=TERM",
    "word, not stored": "/-/word/NAME?term=doomscrolled",
    "entry as Turtle": "/lexicon/NAME/entry/TERM.ttl",
    "words": "/-/browse/NAME",
    "words, searched": "/-/browse/NAME?q=un",
    "words, worth a review": "/-/browse/NAME?order=worth+a+review",
    "review queue": "/-/review/NAME",
    "seeds": "/-/seeds/NAME",
    "history": "/-/history/NAME",
    "reviews": "/-/reviews/NAME",
    "changes": "/-/diff/NAME",
    "share": "/-/share/NAME",
    "download as CSV": "/-/export/NAME?format=csv",
    "new lexicon": "/-/expand",
    "jobs": "/-/jobs",
    "VoID": "/-/void.ttl",
    "query": "/-/query?query=ASK{}",
    "SPARQL, one entry": f"/sparql?query={_POINT_QUERY}",
    "API, look up": "/api/lexicons/NAME/lookup?term=TERM",
    "API, explain": "/api/lexicons/NAME/explain?term=TERM",
    "API, score": "/api/lexicons/NAME/score?text=TERM",
}


class Visitor:
    """The local user of a server."""

    def __init__(self, address: str, session: requests.Session) -> None:
        self._address = address
        self._session = session
        session.headers["Accept"] = "text/html,*/*;q=0.1"
        self._token = re.findall('name="token" value="(.*?)"', self.get("/-/expand").text)[0]

    def get(self, path: str) -> requests.Response:
        """Open a page."""
        return _checked(self._session.get(self._address + path))

    def post(self, path: str, fields: dict[str, str], **uploads: Path) -> requests.Response:
        """Send a form."""
        files = {field: (file.name, file.read_bytes()) for field, file in uploads.items()}
        fields = {"token": self._token, **fields}
        return _checked(self._session.post(self._address + path, data=fields, files=files))

    def post_json(self, path: str, body: object) -> requests.Response:
        """Call the API."""
        return _checked(self._session.post(self._address + path, json=body))

    def run_job(self, path: str, fields: dict[str, str], **uploads: Path) -> requests.Response:
        """Send a form, and wait for the page of its job's result."""
        page = self.post(path, fields, **uploads)
        if 'id="job-progress"' in page.text:
            # The server holds each answer back for a moment, and has none once the job has ended.
            while self._session.get(f"{page.url}/progress").content:
                pass
            page = _checked(self._session.get(page.url))
        # A mistake leads back to the form, and any other failure offers a retry.
        if "job=" in page.url or "/retry" in page.text:
            sys.exit(f"The job of {path} failed:\n{page.text}")
        return page


@contextmanager
def visitor_of(bench: Bench) -> Iterator[Visitor]:
    """Serve the bench's store."""
    with affectkg_server(bench.store) as address, requests.Session() as session:
        yield Visitor(address, session)


def page_timings(visitor: Visitor, name: str, term: str) -> Timings:
    """Open each page of a lexicon and of one of its words, score a text, and review the word."""
    for label, path in _PAGES.items():
        address = path.replace("NAME", name).replace("TERM", term)
        yield label, _repeated(partial(visitor.get, address))
    text = {"lexicon": name, "text": SHORT}
    yield "score a text", _repeated(partial(visitor.run_job, "/-/score", text))

    values = itertools.count(1)

    def review(back: str) -> None:
        value = str(next(values) / 100)  # a decision that changes nothing is not stored
        fields = {"term": term, "decision": "set", "value": value, "back": back}
        visitor.post(f"/-/reviews/{name}", fields)

    word_page = f"/-/word/{name}?term={term}"
    yield "a review, and the word again", _repeated(partial(review, word_page))
    yield "a review, and the words again", _repeated(partial(review, f"/-/browse/{name}"))
    yield "a review, and the queue again", _repeated(partial(review, f"/-/review/{name}"))


def job_timings(visitor: Visitor, name: str, *, dated: Path, rated: Path) -> Timings:
    """Do each kind of long work once, from sending its form to seeing its result."""
    lexical = {"lexicon": name, "mode": "lexical"}
    texts = pl.read_csv(dated).select("date", "text").head(_API_TEXTS).to_dicts()
    run = visitor.run_job
    work = {
        "job: score a file": partial(run, "/-/score/file", lexical, texts=dated),
        "job: track": partial(run, "/-/track", lexical, texts=dated),
        "job: evaluate": partial(run, f"/-/evaluate/{name}", {"against": "words"}, gold=rated),
        "job: audit": partial(run, f"/-/audit/{name}", {}),
        "job: publish": partial(run, f"/-/publish/{name}", {"base": "https://example.org/"}),
        f"API, track {_API_TEXTS:,} texts": partial(
            visitor.post_json, f"/api/lexicons/{name}/track", {"texts": texts, "mode": "lexical"}
        ),
    }
    for label, call in work.items():
        yield label, f"{seconds_for(call):.2f} s"


def _repeated(call: Callable[[], object]) -> str:
    """Give the median time and, if that is long, the first, which may fill caches."""
    first = 1000 * seconds_for(call)
    median = 1000 * statistics.median(seconds_for(call) for _ in range(_REPEATS))
    if first > _SLOW_FIRST_TIME:
        return f"{median:,.0f} ms (first {first:,.0f})"
    return f"{median:,.0f} ms"


def _checked(response: requests.Response) -> requests.Response:
    response.raise_for_status()
    return response
