"""What a new name changes: a lexicon's IRIs, its title, and its entries in the catalog."""

from dataclasses import replace

from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.rdf.iris import Iris
from affectkg.rdf.vocabulary import DCT, text
from affectkg.storage.catalog import Catalog, check_name


class Renaming:
    """It changes only what a content hash leaves out, so each version keeps its hash."""

    def __init__(self, name: str, new_name: str) -> None:
        self.name = name
        self.new_name = new_name
        self._old_iri = Iris(name).lexicon
        self._new_iri = Iris(new_name).lexicon

    def check(self, catalog: Catalog) -> None:
        """Refuse a lexicon that is missing, and a new name that is unfit or in use."""
        if catalog.find(self.name).name != self.name:
            raise InputError(
                f"{self.name} is one version. All versions are renamed together, so leave out "
                "its number."
            )
        check_name(self.new_name)
        if self.new_name in catalog.current:
            raise InputError(
                f"There is already a lexicon called {self.new_name!r}. Choose another name."
            )

    def ntriples(self, ntriples: str) -> str:
        """Give some whole lines of the lexicon its new IRIs and title."""
        old = self._old_iri
        new = self._new_iri
        if f"<{new}/" in ntriples or f"<{new}>" in ntriples:
            raise InputError(
                f"{self.name} links to <{new}>, which would become its own IRI and so change its "
                "content. Choose another name."
            )
        moved = ntriples.replace(f"<{old}/", f"<{new}/").replace(f"<{old}>", f"<{new}>")
        title = f"<{new}> {DCT.title} "
        return moved.replace(title + text(self.name), title + text(self.new_name))

    def graph(self, graph: str) -> str:
        """Give one of its named graphs the new IRI."""
        return self._new_iri + graph.removeprefix(self._old_iri)

    def version(self, version: Version) -> Version:
        """Describe one of its versions under the new name."""
        return replace(version, name=self.new_name, graphs=list(map(self.graph, version.graphs)))

    def catalog(self, own: Catalog) -> Catalog:
        """Rename all that a catalog of this lexicon alone records."""
        return replace(
            own,
            versions=list(map(self.version, own.versions)),
            last_numbers={
                self.new_name + key.removeprefix(self.name): number
                for key, number in own.last_numbers.items()
            },
            retired={
                self.graph(graph): [(self.graph(part), last) for part, last in parts]
                for graph, parts in own.retired.items()
            },
        )
