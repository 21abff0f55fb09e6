"""Gathering the embeddings, corpus and graphs of a run: as a user names them, or as recorded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from affectkg import resources
from affectkg.core.provenance import CORPUS, ResourceRecord, Run
from affectkg.embeddings.transformer import Transformer
from affectkg.embeddings.vectors import file_vectors, recorded_vectors
from affectkg.errors import InputError, ResourceError, unknown, warn
from affectkg.formats.tables.sources import TableSource
from affectkg.knowledge import domain_corpus, sense_ratings
from affectkg.knowledge.domain_words import with_domain_words
from affectkg.knowledge.enrichment import enrich
from affectkg.knowledge.knowledge import Knowledge, load_knowledge
from affectkg.knowledge.other_languages import foreign_knowledge, multilingual_encoder
from affectkg.resources.cache import is_complete
from affectkg.sources import added_graphs
from affectkg.sources.corpus import read_corpus
from affectkg.sources.graph_facts import GraphFacts
from affectkg.sources.wordnet.other_wordnets import find_wordnet, recorded_wordnet
from affectkg.sources.wordnet.tables import WordNet, load_wordnet, wordnet31_ids

_GRAPHS = ("conceptnet", "wikidata")
JOINING_ORDER = ("conceptnet", "wikidata-links", "wikidata")
"""The names of the graphs that a run may add to WordNet."""
_WIKIDATA_ENDPOINT = "https://query.wikidata.org/sparql"
_CONCEPTNET_TERMS = 150  # beyond the seeds; each costs at least one request
_WIKIDATA_TERMS = 10_000


@dataclass(frozen=True)
class RequestedInputs:
    """What a user asks a run to draw on, beyond the defaults."""

    sources: Sequence[str] = ()
    """Each is `NAME`, `NAME=FILE` or `NAME=URL`; or `wordnet`, to leave out added graphs."""
    corpus: Sequence[TableSource] = ()
    text_column: str | None = None
    encoding: str | None = None
    vectors: Path | None = None
    encoder: str | None = None
    wordnet: str | None = None
    language: str | None = None
    plain: bool = False
    """Whether the run uses a wordnet alone, with the default embeddings and no other graph."""


@dataclass(frozen=True)
class RunInputs:
    """Knowledge from local sources, and the addresses of the remote ones still to be asked."""

    base: Knowledge
    """The wordnet and the embeddings alone."""
    adapted: Knowledge
    """The same with the domain corpus, if there is one."""
    facts: dict[str, GraphFacts]
    remote: dict[str, str]

    def knowledge(self, more: Sequence[GraphFacts] = ()) -> Knowledge:
        """Join the graphs, always in one order."""
        facts = self.facts | {found.record.name: found for found in more}
        knowledge = self.adapted
        for name in JOINING_ORDER:
            if name in facts:
                knowledge = enrich(knowledge, self.base, facts[name])
        return knowledge

    def ask_remote(self, seeds: Sequence[str], best: Sequence[str]) -> list[GraphFacts]:
        """Ask the remote sources about the seeds and the best terms so far."""
        found = []
        if address := self.remote.get("conceptnet"):
            from affectkg.sources.conceptnet.api import fetch_edges  # defers requests

            found.append(fetch_edges(address, [*seeds, *best[:_CONCEPTNET_TERMS]]))
        if address := self.remote.get("wikidata"):
            from affectkg.sources.wikidata.endpoint import fetch_facts  # defers requests

            terms = [*seeds, *best[:_WIKIDATA_TERMS]]
            found.append(fetch_facts(address, terms, wordnet31_ids(self.base.wordnet, terms)))
        return found


def load_inputs(requested: RequestedInputs) -> RunInputs:
    """Load all that a user asked for. A source that fails stops the run."""
    if requested.wordnet or requested.language or requested.plain:
        wordnet = find_wordnet(requested.wordnet, requested.language)
        if wordnet is not load_wordnet():
            return _inputs_of_other_wordnet(wordnet, requested)
        if requested.plain and requested.encoder:
            raise InputError("An encoder is for another wordnet. Name one with --wordnet.")
    files, remote = _sort_sources(["wordnet"] if requested.plain else requested.sources)
    graphs = [_read_graph(name, path) for name, path in files.items()]
    documents = _read_documents(requested)
    base = load_knowledge(
        file_vectors(requested.vectors) if requested.vectors else None,
        Transformer.named(requested.encoder) if requested.encoder else None,
    )
    adapted = base
    if documents:
        adapted = domain_corpus.adapt(base, domain_corpus.learn_domain(base, documents))
    return RunInputs(base, adapted, {graph.record.name: graph for graph in graphs}, remote)


def recorded_knowledge(records: Sequence[ResourceRecord]) -> Knowledge:
    """Load all that a stored run used, with no network and whatever has been added since."""
    used = {record.name: record for record in records}
    knowledge = _knowledge_from(used)
    return knowledge if sense_ratings.RECORD_NAME in used else knowledge.without_ratings()


def public_knowledge(run: Run) -> Knowledge:
    """Load a stored run's wordnet and embeddings, with the words that its lessons add."""
    used = {record.name: record for record in run.resources}
    for name in (CORPUS, *JOINING_ORDER):
        used.pop(name, None)
    vectors, default = used.get("vectors"), resources.resource("vectors").record
    is_own = vectors and vectors.key != default.key and "english wordnet" not in used
    if vectors and is_own and not is_complete(vectors.key):
        warn(
            f"This lexicon was made with {vectors.title}, which is not in the cache. Words that it "
            "does not store are estimated with the default vectors."
        )
        used["vectors"] = default
    return with_domain_words(recorded_knowledge(list(used.values())), run.lessons)


def _knowledge_from(used: Mapping[str, ResourceRecord]) -> Knowledge:
    if "english wordnet" in used:
        multilingual = used.get("multilingual")
        encoder = Transformer(replace(multilingual, name="encoder")) if multilingual else None
        return foreign_knowledge(recorded_wordnet(used["wordnet"]), encoder)

    if missing := {"encoder", "vectors"} - used.keys():
        raise ResourceError(f"The lexicon's record does not name its {min(missing)}.")

    def is_default(name: str) -> bool:
        return used[name].key == resources.resource(name).key

    base = load_knowledge(
        None if is_default("vectors") else recorded_vectors(used["vectors"]),
        None if is_default("encoder") else Transformer(used["encoder"]),
    )
    adapted = domain_corpus.adapt(base, used["corpus"]) if "corpus" in used else base
    facts = {name: GraphFacts(used[name]) for name in JOINING_ORDER if name in used}
    return RunInputs(base, adapted, facts, {}).knowledge()


def _read_documents(requested: RequestedInputs) -> list[str]:
    """Read the corpus, each document once and in one order, however its files are arranged."""
    if requested.text_column and not requested.corpus:
        raise InputError("A text column is named, but no corpus.")
    documents: set[str] = set()
    for source in requested.corpus:
        documents.update(read_corpus(source, requested.text_column, requested.encoding))
    return sorted(documents)


def _read_graph(name: str, path: str) -> GraphFacts:
    """Read a graph from a file or, with no path, take the one that was added as a resource."""
    if path:
        return added_graphs.read_file(name, Path(path).expanduser())
    return added_graphs.add(resources.resource(name))


def _inputs_of_other_wordnet(wordnet: WordNet, requested: RequestedInputs) -> RunInputs:
    if requested.corpus or requested.vectors or set(requested.sources) - {"wordnet"}:
        raise InputError("A corpus, vectors and other graphs work with the default wordnet only.")
    knowledge = foreign_knowledge(wordnet, multilingual_encoder(wordnet, requested.encoder))
    return RunInputs(knowledge, knowledge, {}, {})


def _sort_sources(sources: Sequence[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Give the paths of the local sources and the addresses of the remote ones, by name."""
    files: dict[str, str] = {}
    remote: dict[str, str] = {}
    for name, place in map(_parse_source, sources):
        group = remote if place.startswith(("http://", "https://")) else files
        # Wikidata's links and its endpoint add to each other; ConceptNet's dump has all there is.
        named_before = files | remote if name == "conceptnet" else group
        if name in named_before:
            raise InputError(f"Name the source {name} once.")
        group[name] = place
    if "wordnet" in files:  # this leaves out the graphs that were added as resources
        del files["wordnet"]
        return files, remote
    for name in _GRAPHS:
        replaced_by_api = name == "conceptnet" and name in remote
        if not replaced_by_api and resources.is_present(resources.resource(name)):
            files.setdefault(name, "")
    return files, remote


def _parse_source(source: str) -> tuple[str, str]:
    """Split `NAME=PLACE`. Wikidata alone means its public endpoint."""
    name, _, place = source.partition("=")
    name = name.lower()
    if name not in _GRAPHS and source.lower() != "wordnet":
        raise unknown("source", source, [*_GRAPHS, "wordnet"])
    return name, place or (_WIKIDATA_ENDPOINT if name == "wikidata" else "")
