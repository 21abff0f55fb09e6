"""Following a job without a browser."""

from urllib.parse import urlsplit

from tests.web.browsing import AS_A_BROWSER


def finish(client, response):
    """Give the page that a job ends on. `client` is a `Poster`, or a `TestClient`."""
    while 'id="job-progress"' in response.text:
        path = urlsplit(str(response.url)).path
        while _get(client, f"{path}/progress").status_code == 200:
            pass  # the server holds each answer back for a moment
        response = _get(client, path)
    return response


def _get(client, path):
    if hasattr(client, "token"):
        return client.get(path)
    return client.get(path, headers=AS_A_BROWSER)
