"""Publishing lexicons: this feature's part of `Store`."""

import functools
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from affectkg._support.digests import short_digest
from affectkg.core.version import Version
from affectkg.errors import InputError, warn
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.service import Service
from affectkg.lexicons.state import StoreState

if TYPE_CHECKING:
    from affectkg.publishing.publication import Publication
    from affectkg.publishing.rdf_files import RdfFile
    from affectkg.publishing.site import Site

_DOWNLOADS_KEPT = 8


class PublishingService(Service):
    """Publishing lexicons, as a static site or through a server."""

    def publish(
        self,
        lexicons: str | Version | Sequence[str],
        out: str | PathLike[str],
        *,
        base: str | None = None,
        with_private: bool = False,
    ) -> int:
        """Write a static site, in the place of any earlier one, and count its pages.

        Args:
            lexicons: What to publish, in one version each.
            out: The site's folder. Other files in it are left alone.
            base: The address that the site will have. By default, `AFFECTKG_BASE`.
            with_private: Also publish sentences of the corpus, and who reviewed and why.
        """
        from affectkg.publishing import static_site
        from affectkg.publishing.publication import Publication
        from affectkg.publishing.site import Site, StaticSite
        from affectkg.publishing.site_folder import replacing_site

        base = Site.chosen_base(base)
        if base is None:
            raise InputError("Give the address that the site will have, with --base.")
        state = self.state(*as_list(lexicons))
        chosen = [state.open(one) for one in dict.fromkeys(map(str, as_list(lexicons)))]
        if not chosen or len({lexicon.name for lexicon in chosen}) < len(chosen):
            raise InputError("Name the lexicons to publish, one version of each.")
        publication = Publication(
            StaticSite(base, root=""),
            sorted(chosen, key=lambda lexicon: lexicon.name),
            private_in_pages=with_private,
            private_in_dumps=with_private,
        )
        with replacing_site(Path(out), static_site.top_level_names(chosen)) as draft:
            reopen = functools.partial(_state_at, self.location)
            pages = static_site.write_site(publication, draft, reopen)
        versions = [lexicon.version for lexicon in chosen]
        if not with_private and (notice := state.omission_notice(versions)):
            warn(notice)
        return pages

    def publication(
        self,
        site: "Site",
        *,
        endpoint: str | None = None,
        private_in_pages: bool = False,
        private_in_dumps: bool = False,
    ) -> "Publication":
        """Give a server the pages, documents and dumps of all lexicons.

        Args:
            site: The base of the IRIs, and the links that pages make.
            endpoint: The address of the server's SPARQL endpoint.
            private_in_pages: Show sentences of a corpus, and who reviewed and why, in pages.
            private_in_dumps: The same for the dumps.
        """
        from affectkg.publishing.publication import Publication

        state = self.state()
        return Publication(
            site,
            [state.open(name) for name in sorted(state.current)],
            endpoint=endpoint,
            private_in_pages=private_in_pages,
            private_in_dumps=private_in_dumps,
        )

    def describe_endpoint(self, address: str, ending: str) -> "RdfFile":
        """Give a server's SPARQL service description.

        Args:
            address: That of its endpoint.
            ending: The file ending of an RDF syntax, such as "ttl".
        """
        from affectkg.publishing.rdf_files import rdf_file, service_description

        return rdf_file(service_description(address), ending)

    def cached_download(
        self, version: Version, choices: object, write: Callable[[BinaryIO], None]
    ) -> Path:
        """Give a server a file that is made from a version, calling `write` if it is not cached.

        Args:
            version: What it is made from.
            choices: Anything whose `repr` tells it from the version's other downloads.
            write: Writes its content to a stream.
        """
        from affectkg import resources
        from affectkg.lexicons import caches

        def build(folder: Path) -> None:
            with (folder / "download").open("wb") as stream:
                write(stream)
            caches.keep_newest("dump", _DOWNLOADS_KEPT)

        digest = short_digest(repr((vars(version), choices)))
        key = f"{caches.cache_prefix(version.content_hash)}dump-{digest}"
        return resources.cached(key, build) / "download"


def _state_at(location: str) -> StoreState:
    return Service(location).state()
