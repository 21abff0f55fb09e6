"""Labelling a whole wordnet, and translating a lexicon: this feature's part of `Store`."""

from os import PathLike

from affectkg.core.lexicon import Lexicon
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.formats.tables.sources import TableSource, source_name
from affectkg.lexicons.arguments import Pairs, as_rating_columns, as_scales
from affectkg.lexicons.attribution import requested_attribution
from affectkg.lexicons.saving import store_reviewed
from affectkg.lexicons.service import Service
from affectkg.storage.catalog import check_name


class PropagationService(Service):
    """Labelling a whole wordnet, and translating a lexicon."""

    def propagate(
        self,
        labels: TableSource,
        *,
        name: str,
        method: str = "kernel",
        wordnet: str | PathLike[str] | None = None,
        language: str | None = None,
        encoder: str | None = None,
        format: str | None = None,
        columns: Pairs = None,
        scales: Pairs = None,
        title: str | None = None,
        creator: str | None = None,
        licence: str | None = None,
        member: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Version:
        """Label a whole wordnet from many ratings. `evaluate` gives the run's report.

        Args:
            labels: A file or data frame of rated words, senses or synsets.
            name: What to call the lexicon.
            method: `kernel`, or `hsse` for that of Kocoń et al. (2019).
            wordnet: Another wordnet than the default, as for `expand`.
            language: The tag of the labels' language.
            encoder: A multilingual model, for the synsets that have no ILI id.
            format: The file's format, as for `import_lexicon`. By default, its content tells.
            columns: Read only these columns: their names, or a mapping from dimensions to them.
            scales: The scale of the numbers, such as "1..9": one for all, or by dimension.
            title: What the source is called.
            creator: Who makes the lexicon: a name or an IRI. Later versions inherit it.
            licence: Its licence: an IRI, or a name such as CC-BY-4.0. It is inherited too.
            member: The one file to take from a zip or folder.
            encoding: The file's encoding, if not UTF-8 or UTF-16.
            sheet: The sheet of a workbook that has several.
        """
        from affectkg.formats.tables.frame_files import as_file
        from affectkg.knowledge.run_inputs import RequestedInputs, load_inputs
        from affectkg.propagation.assembly import assemble, record_run
        from affectkg.propagation.labels import matched_labels, mean_ratings
        from affectkg.propagation.method import Propagation
        from affectkg.propagation.stored import cache_learned
        from affectkg.sources.rating_files import RatingSource

        check_name(name)
        attribution = requested_attribution(creator, licence)
        self._database.snapshot()  # an unusable store should fail before the long steps
        with as_file(labels) as path:
            source = RatingSource(
                [path],
                format=format,
                columns=as_rating_columns(columns),
                scales=as_scales(scales),
                language=language,
                title=title,
                licence=attribution.licence,
                member=member,
                encoding=encoding,
                sheet=sheet,
            )
            listing = source.read()
            if isinstance(listing, bytes):
                raise InputError(
                    f"{path} is a whole lexicon. Export it as CSV to use it as labels."
                )
            ratings, file_scales = listing.scaled(source.scales)
            record = source.record(listing)
        means, model = mean_ratings(ratings, file_scales)

        request = RequestedInputs(
            wordnet=str(wordnet) if wordnet else None,
            language=language,
            encoder=encoder,
            plain=True,
        )
        knowledge = load_inputs(request).knowledge()
        matched = matched_labels(means, knowledge.wordnet)
        propagation = Propagation(method, model, matched, knowledge)
        learned = propagation.learn()

        run = record_run(propagation, learned, record, file_scales)
        entries = assemble(propagation, learned)
        if not entries:
            raise InputError(f"{source_name(labels)} has no ratings other than zero.")
        lexicon = Lexicon(model, run, entries, knowledge.wordnet.language)
        version = store_reviewed(self._database, name, lexicon, attribution=attribution)
        cache_learned(version, propagation, learned)
        return version

    def translate(
        self,
        lexicon: str | Version,
        *,
        name: str,
        wordnet: str | PathLike[str] | None = None,
        language: str | None = None,
        creator: str | None = None,
        licence: str | None = None,
    ) -> Version:
        """Carry a lexicon to another language or release of a wordnet, through ILI.

        Args:
            lexicon: What to translate.
            name: What to call the new lexicon.
            wordnet: The wordnet to carry it to, as for `expand`.
            language: That wordnet's language. Alone, it takes one that `wn` has installed.
            creator: Who makes the new lexicon, as for `import_lexicon`.
            licence: Its licence, likewise.
        """
        from affectkg.propagation.translation import translated
        from affectkg.sources.wordnet.other_wordnets import find_wordnet

        check_name(name)
        attribution = requested_attribution(creator, licence)
        original = self.open(lexicon)
        target = find_wordnet(str(wordnet) if wordnet else None, language)
        translation = translated(original, target)
        return store_reviewed(self._database, name, translation, attribution=attribution)
