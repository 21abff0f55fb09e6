"""Looking at a file, a built-in model or a sense without storing anything: this part of `Store`."""

import tomllib
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from affectkg._support import bundled
from affectkg.core.previews import FilePreview, ModelDescription
from affectkg.core.terms import synset_key
from affectkg.errors import InputError
from affectkg.lexicons.models import built_in_models
from affectkg.lexicons.service import Service


class PreviewingService(Service):
    """Looking at a file, a built-in model or a sense without storing anything."""

    def preview_file(
        self,
        path: str | PathLike[str],
        *,
        encoding: str | None = None,
        sheet: str | None = None,
        member: str | None = None,
        has_texts: bool = False,
    ) -> FilePreview:
        """Give a file's columns, first rows and row count, or else why it cannot be read.

        Args:
            path: A table, a workbook, JSON, Parquet or any text, zipped or not.
            encoding: Its encoding, if that is not UTF-8 or UTF-16. If it is wrong, the result
                has samples of the text in others.
            sheet: The sheet of a workbook. By default, the first that has rows.
            member: The file of a zip. By default, the first.
            has_texts: Read it as texts to score, and not as seeds or a lexicon.
        """
        from affectkg.formats.previews import preview_file

        if not Path(path).is_file():
            raise InputError(f"There is no file {path}.")
        return preview_file(
            Path(path), encoding=encoding, sheet=sheet, member=member, has_texts=has_texts
        )

    def describe_models(self) -> list[ModelDescription]:
        """Say what each built-in model measures."""
        written = (bundled.DATA / "model-descriptions.toml").read_text(encoding="utf-8")
        return [
            ModelDescription(
                name=name,
                title=fields["title"],
                description=fields["description"],
                dimensions=[dimension.name for dimension in built_in_models()[name].dimensions],
            )
            for name, fields in tomllib.loads(written).items()
        ]

    def describe_senses(self, synsets: Iterable[str]) -> dict[str, str]:
        """Give the words and the definition of each synset that WordNet has, if it is downloaded.

        Args:
            synsets: Ids of WordNet 3.0, such as 01148283-a.
        """
        from affectkg import resources
        from affectkg.sources.wordnet.tables import load_wordnet

        if not resources.is_present(resources.resource("wordnet")):
            return {}
        wordnet = load_wordnet()
        described = {}
        for synset in synsets:
            if (row := wordnet.synset_rows.get(synset_key(synset) or "")) is not None:
                found = wordnet.synsets.row(row, named=True)
                described[synset] = f"{found['label']}: {found['definition']}"
        return described
