"""Gathering the embeddings, corpus and graphs of a run: as a user names them, or as recorded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from affectkg import resources
from affectkg.core.provenance import ResourceRecord
from affectkg.embeddings.transformer import Transformer
from affectkg.embeddings.vectors import file_vectors, recorded_vectors
from affectkg.errors import InputError, unknown
from affectkg.knowledge.enrichment import enrich
from affectkg.knowledge.knowledge import Knowledge, load_knowledge
from affectkg.sources import added_graphs
from affectkg.sources.graph_facts import Facts
from affectkg.sources.wordnet.tables import WordNet, load_wordnet, wordnet31_ids

_GRAPHS = ("conceptnet", "wikidata")
_ORDER = ("conceptnet", "wikidata-links", "wikidata")
_WIKIDATA_ENDPOINT = "https://query.wikidata.org/sparql"
_CONCEPTNET_TERMS = 150  # beyond the seeds; each costs at least one request
_WIKIDATA_TERMS = 10_000


@dataclass(frozen=True)
class RequestedInputs:
    """What a user asks a run to draw on, beyond the defaults."""

    sources: Sequence[str] = ()
    """Each is `NAME`, `NAME=FILE` or `NAME=URL`; or `wordnet`, to leave out added graphs."""
    corpus: Sequence[Path] = ()
    text_column: str | None = None
    encoding: str | None = None
    vectors: Path | None = None
    encoder: str | None = None
    wordnet: str | None = None
    language: str | None = None
    plain: bool = False
    """Whether the run has no use for other graphs."""


@dataclass(frozen=True)
class RunInputs:
    """Knowledge from local sources, and the addresses of the remote ones still to be asked."""

    base: Knowledge
    adapted: Knowledge
    facts: dict[str, Facts]
    remote: dict[str, str]

    def knowledge(self, more: Sequence[Facts] = ()) -> Knowledge:
        """Join the graphs, always in one order."""
        facts = self.facts | {found.record.name: found for found in more}
        knowledge = self.adapted
        for name in _ORDER:
            if name in facts:
                knowledge = enrich(knowledge, self.base, facts[name])
        return knowledge

    def ask_remote(self, seeds: Sequence[str], best: Sequence[str]) -> list[Facts]:
        """Ask the remote sources about the seeds and the best terms so far."""
        found = []
        if address := self.remote.get("conceptnet"):
            from affectkg.sources.conceptnet.api import fetch_edges

            found.append(fetch_edges(address, [*seeds, *best[:_CONCEPTNET_TERMS]]))
        if address := self.remote.get("wikidata"):
            from affectkg.sources.wikidata.endpoint import fetch_facts

            terms = [*seeds, *best[:_WIKIDATA_TERMS]]
            found.append(fetch_facts(address, terms, wordnet31_ids(self.base.wordnet, terms)))
        return found


def load_inputs(requested: RequestedInputs) -> RunInputs:
    """Load all that a user asked for. A source that fails stops the run."""
    if requested.wordnet or requested.language or requested.plain:
        from affectkg.sources.wordnet.other_wordnets import find_wordnet

        if (wordnet := find_wordnet(requested.wordnet, requested.language)) is not load_wordnet():
            return _other(wordnet, requested)
        if requested.plain and requested.encoder:
            raise InputError("An encoder is for another wordnet. Name one with --wordnet.")
    readers, remote = _locate(["wordnet"] if requested.plain else requested.sources)
    facts = {found.record.name: found for found in (read() for read in readers)}
    documents = None
    if requested.corpus:
        from affectkg.sources.corpus import read_corpus

        parts = (
            read_corpus(path, requested.text_column, requested.encoding)
            for path in requested.corpus
        )
        documents = sorted({document for part in parts for document in part})
    elif requested.text_column:
        raise InputError("A text column is named, but no corpus.")
    adapted = base = load_knowledge(
        file_vectors(requested.vectors) if requested.vectors else None,
        Transformer.named(requested.encoder) if requested.encoder else None,
    )
    if documents:
        from affectkg.knowledge import domain_corpus

        adapted = domain_corpus.adapt(base, domain_corpus.learn_domain(base, documents))
    return RunInputs(base, adapted, facts, remote)


def recorded_knowledge(records: Sequence[ResourceRecord]) -> Knowledge:
    """Load what a stored run used, with no network and whatever has been added since."""
    used = {record.name: record for record in records}
    if "english wordnet" in used:
        from affectkg.knowledge.other_languages import foreign_knowledge
        from affectkg.sources.wordnet.other_wordnets import recorded_wordnet

        multilingual = used.get("multilingual")
        encoder = Transformer(replace(multilingual, name="encoder")) if multilingual else None
        return foreign_knowledge(recorded_wordnet(used["wordnet"]), encoder)
    own = {n: used[n] for n in ("vectors", "encoder") if used[n].key != resources.resource(n).key}
    adapted = base = load_knowledge(
        recorded_vectors(own["vectors"]) if "vectors" in own else None,
        Transformer(own["encoder"]) if "encoder" in own else None,
    )
    if "corpus" in used:
        from affectkg.knowledge import domain_corpus

        adapted = domain_corpus.adapt(base, used["corpus"])
    facts = {name: Facts(used[name]) for name in _ORDER if name in used}
    return RunInputs(base, adapted, facts, {}).knowledge()


def _other(wordnet: WordNet, requested: RequestedInputs) -> RunInputs:
    from affectkg.knowledge.other_languages import foreign_knowledge, multilingual_encoder

    if requested.corpus or requested.vectors or set(requested.sources) - {"wordnet"}:
        raise InputError("A corpus, vectors and other graphs work with the default wordnet only.")
    knowledge = foreign_knowledge(wordnet, multilingual_encoder(wordnet, requested.encoder))
    return RunInputs(knowledge, knowledge, {}, {})


def _locate(sources: Sequence[str]) -> tuple[list[Callable[[], Facts]], dict[str, str]]:
    """Sort sources into readers of local ones, and the addresses of remote ones."""
    files: dict[str, str] = {}
    remote: dict[str, str] = {}
    for name, place in map(_parse, sources):
        group = remote if place.startswith(("http://", "https://")) else files
        # Wikidata's links and its endpoint add to each other; ConceptNet's dump has all there is.
        if name in (files | remote if name == "conceptnet" else group):
            raise InputError(f"Name the source {name} once.")
        group[name] = place
    if files.pop("wordnet", None) is None:
        for name in _GRAPHS:
            if resources.is_present(resources.resource(name)) and (
                name == "wikidata" or name not in remote
            ):
                files.setdefault(name, "")
    return [
        partial(added_graphs.read_file, name, Path(place).expanduser())
        if place
        else partial(added_graphs.add, resources.resource(name))
        for name, place in files.items()
    ], remote


def _parse(source: str) -> tuple[str, str]:
    name, _, place = source.partition("=")
    name = name.lower()
    if name not in _GRAPHS and source.lower() != "wordnet":
        raise unknown("source", source, [*_GRAPHS, "wordnet"])
    return name, place or (_WIKIDATA_ENDPOINT if name == "wikidata" else "")


Request = RequestedInputs  # old name
gather = load_inputs  # old name
recall = recorded_knowledge  # old name
