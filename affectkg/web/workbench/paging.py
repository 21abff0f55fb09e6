"""Showing a long list a page at a time."""

import math
from urllib.parse import urlencode

from affectkg.web.request_context import RequestContext


class Paging:
    """The page of a list that a request asks for. Past the end, that is the last one."""

    def __init__(self, context: RequestContext, length: int, *, page_size: int = 50) -> None:
        self._parameters = dict(context.request.query_params)
        self._parameters.pop("notice", None)
        self._last = max(math.ceil(length / page_size), 1)
        self._number = min(context.page_number(), self._last)
        self.rows = slice((self._number - 1) * page_size, self._number * page_size)

    @property
    def links(self) -> list[tuple[str, str | None]]:
        """Labels and addresses for moving on. The present page has no address."""
        links: list[tuple[str, str | None]] = []
        if self._number > 1:
            links += [("First", self._address(1)), ("Previous", self._address(self._number - 1))]
        links.append((f"Page {self._number:,} of {self._last:,}", None))
        if self._number < self._last:
            links.append(("Next", self._address(self._number + 1)))
            links.append(("Last", self._address(self._last)))
        return links

    def links_ending_in(self, ending: str) -> list[tuple[str, str | None]]:
        """Give the links with a further parameter, or with a place on the page."""
        return [(label, address and address + ending) for label, address in self.links]

    def _address(self, number: int) -> str:
        return f"?{urlencode(self._parameters | {'page': number})}"
