"""Querying the store: this feature's part of `Store`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from affectkg.core.version import Version
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.service import Service
from affectkg.querying import running

if TYPE_CHECKING:
    pass


class QueryingService(Service):
    """Querying the store."""

    def query(
        self,
        query: str | Path,
        /,
        *,
        lexicon: str | Version | Sequence[str] = (),
        federate: bool = False,
        **parameters: str | float,
    ) -> pl.DataFrame:
        """Run a named query, a `.rq` file or SPARQL text, on every lexicon or on those named."""
        return running.query(
            self._database,
            query,
            parameters,
            [str(one) for one in as_list(lexicon)],
            federate=federate,
        ).to_frame()
