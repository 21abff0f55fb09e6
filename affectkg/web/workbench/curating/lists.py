"""What the lists of words share: an order that decisions do not disturb, and downloads."""

from urllib.parse import urlencode

import polars as pl
from starlette.responses import Response

from affectkg.core.version import Version
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.attachments import table_attachment
from affectkg.web.workbench.paging import Paging


class SteadyList:
    """A list that keeps the order that it had when it was opened, so a decided word stays put.

    The parameter `as_of` has the number of the version that it is ordered by.
    """

    def __init__(self, context: RequestContext) -> None:
        self._context = context
        lexicon = context.lexicon
        asked = context.request.query_params.get("as_of")
        related = (one for one in lexicon.history if one.first_hash == lexicon.version.first_hash)
        self.version: Version = next(
            (one for one in related if str(one.number) == asked), lexicon.version
        )

    @property
    def address(self) -> str:
        """This page in this order, for its forms to come back to."""
        parameters = dict(self._context.request.query_params, as_of=str(self.version.number))
        parameters.pop("notice", None)
        return f"{self._context.site.page_address.partition('?')[0]}?{urlencode(parameters)}"

    def page_links(self, paging: Paging) -> list[tuple[str, str | None]]:
        """Give the links to the other pages, in this order."""
        if "as_of" in self._context.request.query_params:
            return paging.links
        return paging.links_ending_in(f"&as_of={self.version.number}")


def requested_download(context: RequestContext, table: pl.DataFrame, name: str) -> Response | None:
    """Answer with a whole table, if the parameter `download` names a format."""
    ending = context.request.query_params.get("download")
    if not ending:
        return None
    version = context.lexicon.version
    return table_attachment(table, f"{version.name}-{version.number}-{name}", ending, sheet=name)
