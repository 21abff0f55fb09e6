"""Checking the links of a published site's files."""

import functools
import html
import os
import re
from pathlib import Path
from urllib.parse import unquote, urldefrag


def broken_links(site):
    """List each page with each link of it that lands on no file, or on no anchor."""

    @functools.cache
    def anchors(path):
        found = [html.unescape(one) for one in re.findall(r'\bid="(.*?)"', path.read_text("utf-8"))]
        assert len(found) == len(set(found)), f"{path} has an id twice"
        return set(found)

    files = set(filter(Path.is_file, site.rglob("*")))
    broken = []
    for page in sorted(path for path in files if path.suffix == ".html"):
        for link in re.findall(r'(?:href|src)="(?!https?:|data:)(.*?)"', page.read_text("utf-8")):
            address, anchor = urldefrag(html.unescape(link))
            target = Path(os.path.normpath(page.parent / unquote(address))) if address else page
            if target not in files or (anchor and anchor not in anchors(target)):
                broken.append((str(page.relative_to(site)), link))
    return broken
