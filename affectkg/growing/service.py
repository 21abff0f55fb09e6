"""Growing seeds into a lexicon: this feature's part of `Store`."""

from collections.abc import Container, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg._support.progress import note, progress
from affectkg.core.examples import Example
from affectkg.core.lexicon import Lexicon
from affectkg.core.reviews import Decision
from affectkg.core.version import Version
from affectkg.errors import InputError, unknown
from affectkg.expansion.settings import choose_settings
from affectkg.formats.tables.sources import TableSource, is_frame, source_name
from affectkg.lexicons import saving
from affectkg.lexicons.arguments import Pairs, as_label_reading, as_list, as_mapping
from affectkg.lexicons.attribution import requested_attribution
from affectkg.lexicons.models import built_in_models, built_in_names
from affectkg.lexicons.next_version import NextVersion, write_next_version
from affectkg.lexicons.service import Service
from affectkg.storage.catalog import check_name

if TYPE_CHECKING:
    from affectkg.formats.examples.tables import LabelledTexts
    from affectkg.formats.seeds.reading import SeedSource


class ExpansionService(Service):
    """Growing seeds into a lexicon."""

    def built_in_models(self) -> list[str]:
        """List the names of the built-in models, which `expand` takes as seeds."""
        return list(built_in_names())

    def grow(self, name: str) -> Version:
        """Grow a built-in model now rather than on first use, unless the store has its name.

        Args:
            name: One of `built_in_models`.
        """
        if name not in built_in_names():
            raise unknown("built-in model", name, built_in_names())
        if self.needs_growing(name) and not self._is_public:
            self._grow_built_in(name)
        return self.state().open(name).version

    def _grow_built_in(self, name: str) -> None:
        from affectkg.expansion import first_use

        note(f"Growing the built-in model {name!r} into {self.location}. This is done once.")
        with first_use.turn_to_grow(name, self.location):
            if not self.needs_growing(name):  # another process had the turn before
                return
            lexicon = first_use.built_in_lexicon(name)

            def store(next_version: NextVersion) -> None:
                if self.needs_growing(name):  # somebody may have stored their own meanwhile
                    next_version.store(lexicon)

            with progress("Validating and storing"):
                write_next_version(self._database, name, store)

    def expand(
        self,
        seeds: "SeedSource",
        *,
        name: str,
        size: int | None = None,
        corpus: "TableSource | Sequence[TableSource] | None" = None,
        text_column: str | None = None,
        corpus_words_only: bool = False,
        examples: "LabelledTexts | None" = None,
        scales: Pairs = None,
        columns: Pairs = None,
        sources: str | Sequence[str] = (),
        method: str = "diffusion",
        senses: str | None = None,
        vectors: str | PathLike[str] | None = None,
        encoder: str | None = None,
        wordnet: str | PathLike[str] | None = None,
        language: str | None = None,
        settings: Mapping[str, str | float] | Pairs = None,
        encoding: str | None = None,
        sheet: str | None = None,
        creator: str | None = None,
        licence: str | None = None,
    ) -> Version:
        """Grow seeds into a lexicon, and store it as the next version of `name`.

        Args:
            seeds: A built-in model's name, a stored lexicon, a seed file, a mapping or list shaped
                like a YAML seed file, or a data frame shaped like a CSV one.
            name: What to call the lexicon.
            size: Keep this many entries, seeds included, rather than all confident ones.
            corpus: Texts from the domain: a file, a folder, a data frame or a series, or several.
            text_column: The corpus's column or field of text, if it is not clear.
            corpus_words_only: Keep only the seeds and the words that the corpus has.
            examples: Labelled texts: a file, a data frame, or a list of (text, label) pairs.
            scales: The scale of the examples' numbers, such as "1..5": one for all, or by
                dimension.
            columns: The examples' name for a dimension, or for `text` or `label`.
            sources: Graphs to draw on: `conceptnet` or `wikidata`, each perhaps with `=FILE`
                or `=URL`. `wordnet` leaves out the graphs that were added as resources.
            method: `diffusion`, or `proximity` for the published method.
            senses: How a seed's senses are chosen: `agreement`, `cluster`, `fixed` or `all`.
            vectors: A word2vec, GloVe or fastText file.
            encoder: A transformers model's name or folder.
            wordnet: A WN-LMF or OMW file, a database folder, or a lexicon that `wn` has.
            language: The wordnet's language, if it has several or does not say.
            settings: Other parameters of the method, by name.
            encoding: The files' encoding, if not UTF-8 or UTF-16.
            sheet: The sheet of a workbook that has several: the seeds', or else the examples'.
            creator: Who makes the lexicon: a name or an IRI. Later versions inherit it.
            licence: Its licence: an IRI, or a name such as CC-BY-4.0. It is inherited too.
        """
        from affectkg.formats.seeds.reading import read_seeds

        # Whatever can be refused at once is, before numpy and the embeddings are loaded.
        check_name(name)
        attribution = requested_attribution(creator, licence)
        others = as_mapping(settings)
        if corpus_words_only:
            others["corpus_words_only"] = 1
        parameters = choose_settings(method, size=size, senses=senses, others=others)
        corpora = [corpus] if is_frame(corpus) else as_list(corpus)
        if parameters.corpus_words_only and not corpora:
            raise InputError("--corpus-words-only needs a corpus. Give one with --corpus.")
        is_workbook = source_name(seeds).lower().endswith(".xlsx")
        is_sheet_of_examples = examples is not None and not is_workbook
        seeds_sheet = None if is_sheet_of_examples else sheet
        if _names_stored_lexicon(seeds, self.state().current):
            from affectkg.expansion.lexicon_seeds import strongest_seeds

            source = self.open(str(seeds))
            model = source.model
            given = strongest_seeds(source.ratings(), model, str(source))
        else:
            model, given = read_seeds(
                seeds, built_in_models(), encoding=encoding, sheet=seeds_sheet
            )
        labelled: tuple[Example, ...] = ()
        if examples is not None:
            from affectkg.formats.examples.reading import read_examples

            examples_sheet = sheet if is_sheet_of_examples else None
            reading = as_label_reading(columns, scales, encoding=encoding, sheet=examples_sheet)
            labelled = read_examples(examples, model, reading)
        elif scales or columns:
            raise InputError("--scale and --column describe examples. Give those with --examples.")

        from affectkg.expansion import expanding
        from affectkg.knowledge.run_inputs import RequestedInputs

        requested = RequestedInputs(
            sources=as_list(sources),
            corpus=corpora,
            text_column=text_column,
            encoding=encoding,
            vectors=Path(vectors) if vectors else None,
            encoder=encoder,
            wordnet=str(wordnet) if wordnet else None,
            language=language,
        )
        decisions = self.open(name).decisions if name in self.state().current else []
        lexicon = expanding.expand(
            model,
            given,
            parameters,
            method=method,
            requested=requested,
            decisions=decisions,
            examples=labelled,
        )
        lexicon = _with_scoring_lessons(lexicon, decisions)
        return saving.store_reviewed(
            self._database, name, lexicon, repeat=expanding.repeat_steered, attribution=attribution
        )

    def expand_again(
        self,
        lexicon: str | Version,
        *,
        without: str | Sequence[str] = (),
        with_seeds: "SeedSource | Sequence[SeedSource]" = (),
        creator: str | None = None,
        licence: str | None = None,
    ) -> Version:
        """Repeat a lexicon's expansion from its own record, steered by all of its reviews.

        `diff_again` shows what this would change, and stores nothing.

        Args:
            lexicon: What to expand again. The result is the next version of its name.
            without: Seeds, as `TERM` or `DIMENSION:TERM`, and sources: `corpus`, `examples`,
                `conceptnet`, `wikidata`, `sense-ratings` or `wordnet`, for its edges. Where a name
                is both, put `seed:` or `source:` before it.
            with_seeds: New seeds, or new values for old ones. Each item is `TERM=VALUE`,
                `DIMENSION:TERM=VALUE`, or a file, mapping or data frame as `expand` takes them.
            creator: Who makes the lexicon: a name or an IRI. Later versions inherit it.
            licence: Its licence: an IRI, or a name such as CC-BY-4.0. It is inherited too.
        """
        from affectkg.expansion.expanding import repeat_steered
        from affectkg.expansion.what_if import grow_again

        attribution = requested_attribution(creator, licence)
        stored = self.open(lexicon)
        grown = grow_again(stored, without=without, with_seeds=with_seeds)
        grown = _with_scoring_lessons(grown, stored.open(stored.name).decisions)
        return saving.store_reviewed(
            self._database, stored.name, grown, repeat=repeat_steered, attribution=attribution
        )


def _with_scoring_lessons(lexicon: Lexicon, decisions: Sequence[Decision]) -> Lexicon:
    """Let a new lexicon's examples teach its scoring."""
    if not lexicon.run.examples:
        return lexicon

    from affectkg.scoring.example_lessons import with_scoring_lessons

    return with_scoring_lessons(lexicon, decisions)


def _names_stored_lexicon(seeds: object, stored_names: Container[str]) -> bool:
    """Tell whether seeds name a stored lexicon. A built-in model or file of that name wins."""
    if not isinstance(seeds, str | Version):
        return False
    reference = str(seeds)
    if reference in built_in_names():
        return False
    return reference.partition("@")[0] in stored_names and not Path(reference).is_file()
