"""Writing lexicons out as a static site for any web host."""

import gzip
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyoxigraph as ox

from affectkg._support.atomic_files import locked, replacing
from affectkg._support.parallel import in_order
from affectkg._support.progress import progress
from affectkg.core.version import Version
from affectkg.errors import InputError, StoreError
from affectkg.lexicons.overview import overview_of
from affectkg.lexicons.service import open_database
from affectkg.publishing.documents import PublishedLexicons, own_files
from affectkg.publishing.site import StaticSite, static_path
from affectkg.rdf import iris
from affectkg.storage import dumps, privacy, void
from affectkg.storage.database import Database
from affectkg.storage.tables import read_documents

_MANIFEST, _LOCK, _DRAFT = ".affectkg-site.json", ".affectkg-lock", ".affectkg-draft"
_PAGES_AT_ONCE = 200
_WORDS_PER_PAGE = 1000
_TWINS = {"ttl": ox.RdfFormat.TURTLE, "jsonld": ox.RdfFormat.JSON_LD}


def publish(
    database: Database, lexicons: Sequence[str], base: str | None, out: Path, *, private: bool
) -> int:
    """Write a site, in the place of any that was in the folder. Returns its number of pages."""
    if (base := iris.chosen_base(base)) is None:
        raise InputError("Give the address that the site will have, with --base.")
    snapshot = database.snapshot()
    versions = list({v.name: v for v in map(snapshot.catalog.find, lexicons)}.values())
    if not versions or len(versions) < len(set(lexicons)):
        raise InputError("Name the lexicons to publish, one version of each.")
    names = [
        "-",
        "index.html",
        *(
            unquote(static_path(iris.segment(v.name))) + end
            for v in versions
            for end in ("", ".ttl", ".jsonld")
        ),
    ]
    _earlier_files(out, names)
    with locked(out / _LOCK), _draft_folder(out) as folder:
        earlier = _earlier_files(out, names)
        draft, pages = folder / "new", 0
        shelf = PublishedLexicons(
            snapshot, StaticSite(base, ""), versions, private=private, private_dumps=private
        )
        for version in versions:
            pages += _write_lexicon(database, shelf, version, draft)
        _write(draft / "index.html", shelf.home().encode())
        files = own_files(StaticSite(base, "../")) | {
            "void.ttl": shelf.catalog(ox.RdfFormat.TURTLE)
        }
        for name, content in files.items():
            _write(draft / "-" / name, content)
        _claim(out, sorted({*earlier, *names}))
        for name in earlier:
            if (out / name).exists():
                shutil.move(out / name, folder / f"old {name}")
        for name in names:
            (draft / name).rename(out / name)
        _claim(out, names)
    if not private:
        privacy.warn_of_omission(snapshot, versions)
    return pages


@contextmanager
def _draft_folder(out: Path) -> Iterator[Path]:
    """Give an empty folder, in the place of any that a killed run left."""
    shutil.rmtree(folder := out / _DRAFT, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _earlier_files(out: Path, names: Sequence[str]) -> list[str]:
    """List what an earlier site left in the folder. Nothing else there is ever touched."""
    try:
        listed = json.loads((out / _MANIFEST).read_bytes()) if (out / _MANIFEST).exists() else []
    except ValueError:
        listed = []
    earlier = [name for name in listed if Path(name).name == name and not name.startswith(".")]
    if in_the_way := [name for name in names if (out / name).exists() and name not in earlier]:
        raise InputError(
            f"{out / in_the_way[0]} is not from an earlier site. Choose another folder."
        )
    return earlier


def _claim(out: Path, names: list[str]) -> None:
    with replacing(out / _MANIFEST) as stream:
        stream.write(json.dumps(names).encode())


def _write_lexicon(
    database: Database, shelf: PublishedLexicons, version: Version, draft: Path
) -> int:
    names = iris.Iris(version.name)
    documents = [*read_documents(shelf.snapshot, version), names.graph(version.number)]
    write = _PageWriter(database.location, version, shelf.site.base, draft, shelf.private)
    jobs = (
        (None, documents[at : at + _PAGES_AT_ONCE])
        for at in range(0, len(documents), _PAGES_AT_ONCE)
    )
    with progress(f"Writing {len(documents):,} pages for {version}", len(documents)) as advance:
        for _ in in_order(write, jobs, None, spread=True):
            advance(_PAGES_AT_ONCE)
    folder = draft / unquote(static_path(iris.segment(version.name)))
    with progress("Writing the dumps"):
        for name, syntax in void.DUMPS.items():
            with gzip.GzipFile(
                folder / "version" / str(version.number) / name, "wb", 3, mtime=0
            ) as packed:
                stream: Any = packed
                dumps.dump(
                    shelf.snapshot,
                    version,
                    stream,
                    dumps.SYNTAXES[syntax],
                    shelf.site.base,
                    private=shelf.private_dumps,
                )
    site = StaticSite(shelf.site.base, "../../")
    parts = list(
        overview_of(shelf.snapshot, version)
        .words.sort("term", "dimension")
        .iter_slices(_WORDS_PER_PAGE)
    )
    for number, part in enumerate(parts, 1):
        links = [
            (p["term"][0][:12], site.browse(version.name, n) * (n != number))
            for n, p in enumerate(parts, 1)
        ]
        page = site.render(
            "words.html",
            version=version,
            names=names,
            rows=part.to_dicts(),
            pages=links,
            editable=False,
        )
        _write(folder / "words" / f"{number}.html", page.encode())
    return len(documents) + len(parts)


@dataclass
class _PageWriter:
    """Writes some IRIs' pages and twins, in any process."""

    store: str
    version: Version
    base: str
    draft: Path
    private: bool
    _shelf: PublishedLexicons | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_shelf": None}

    def __call__(self, documents: list[str]) -> None:
        if self._shelf is None:
            snapshot = open_database(self.store).snapshot()
            if self.version not in snapshot.catalog.versions:
                raise StoreError(f"{self.version} was removed while it was being published.")
            self._shelf = PublishedLexicons(
                snapshot,
                StaticSite(self.base),
                [self.version],
                private=self.private,
                private_dumps=self.private,
            )
        for iri in documents:
            path = static_path(iri.removeprefix(iris.BASE))
            shelf = replace(self._shelf, site=StaticSite(self.base, "../" * (path.count("/") + 1)))
            if resource := shelf.find(self.version, iri):
                place = self.draft / unquote(path)
                _write(place / "index.html", resource.html().encode())
                for ending, syntax in _TWINS.items():
                    Path(f"{place}.{ending}").write_bytes(resource.rdf(syntax))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
