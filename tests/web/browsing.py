"""Using the workbench as a person does, and as a program without script does."""

import html
import re
from urllib.parse import unquote, urldefrag, urljoin

import requests

PHONE = {"width": 380, "height": 800}
DESKTOP = {"width": 1280, "height": 900}
PATIENCE_MS = 180_000  # a job on a busy machine
AS_A_BROWSER = {"Accept": "text/html,*/*;q=0.8"}
MARKUP = "<script>alert(1)</script>"


class Visitor:
    """A Chromium page on a phone's screen, which notes every link and anything amiss."""

    def __init__(self, browser, origin, **context_options):
        self.origin = origin
        self.context = browser.new_context(viewport=PHONE, **context_options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.links = {}
        self.trouble = []
        self.page.on("dialog", lambda dialog: self.trouble.append(dialog.message))
        self.page.on("pageerror", lambda error: self.trouble.append(str(error)))
        self.page.on("console", self._note_console)
        self.page.on("request", self._note_request)

    def open(self, path):
        self.page.goto(self.origin + path)
        self.look()

    def press(self, role, name):
        """Work a link or a button by keyboard."""
        control = self.page.get_by_role(role, name=name, exact=True).first
        control.wait_for()
        self.look()
        control.press("Enter")

    def download(self, role, name, folder):
        with self.page.expect_download() as started:
            self.press(role, name)
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def look(self):
        """Note the page's links, and check that it fits the screen."""
        self.page.wait_for_load_state()
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], f"{self.page.url} is {width} px wide"
        links = self.page.evaluate(
            "[...document.querySelectorAll('a[href]:not([href^=\"#\"])')]"
            ".map((link) => link.getAttribute('href'))"
        )
        self.links |= {urljoin(self.page.url, link): self.page.url for link in links}
        dead_anchors = self.page.evaluate(
            "[...document.querySelectorAll('a[href^=\"#\"]')]"
            ".map((link) => link.getAttribute('href').slice(1))"
            ".filter((id) => !document.getElementById(id))"
            ".filter((id) => !document.getElementById(decodeURIComponent(id)))"
        )
        assert dead_anchors == [], self.page.url

    def follow_links(self):
        """Check that the links met so far land. Call it before deleting what they lead to."""
        self.look()
        links, self.links = self.links, {}
        with requests.Session() as session:
            for link, page in links.items():
                if link.startswith(self.origin):
                    _assert_lands(session, link, page)

    def _note_console(self, message):
        # A form that is refused has the status 400, which Chromium logs.
        if message.type == "error" and "status of 400" not in message.text:
            self.trouble.append(f"{message.text} ({message.location['url']})")

    def _note_request(self, request):
        if not request.url.startswith((self.origin, "data:", "blob:")):
            self.trouble.append(request.url)


def _assert_lands(session, link, page):
    address, fragment = urldefrag(link)
    reply = session.get(address, headers=AS_A_BROWSER)
    assert reply.ok, f"{page} links to {link}: {reply.status_code}"
    if fragment and reply.headers["Content-Type"].startswith("text/html"):
        ids = {html.unescape(found) for found in re.findall(r'\bid="([^"]*)"', reply.text)}
        assert ids & {fragment, unquote(fragment)}, f"{page} links to {link}"


class Poster:
    """Sends forms with the server's token, as a browser without script does."""

    def __init__(self, origin):
        self.origin = origin
        self.token = re.search('name="token" value="(.*?)"', self.get("/-/expand").text)[1]

    def get(self, path, **parameters):
        return requests.get(self.origin + path, parameters, headers=AS_A_BROWSER)

    def post(self, path, files=None, **fields):
        fields = {"token": self.token, **fields}
        return requests.post(self.origin + path, fields, files=files, headers=AS_A_BROWSER)
