"""Publishing lexicons: this feature's part of `Store`."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg.core.version import Version
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.service import Service

if TYPE_CHECKING:
    pass


class PublishingService(Service):
    """Publishing lexicons."""

    def publish(
        self,
        lexicons: str | Version | Sequence[str],
        out: str | PathLike[str],
        *,
        base: str | None = None,
        with_private: bool = False,
    ) -> int:
        """Write a static site for the address `base`, and count its pages.

        With `with_private`, it also has sentences of the corpus, and who reviewed and why.
        """
        from affectkg.publishing import static_site

        names = [str(one) for one in as_list(lexicons)]
        return static_site.publish(self._database, names, base, Path(out), private=with_private)
