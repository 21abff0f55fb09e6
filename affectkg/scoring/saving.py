"""A scorer as a file that needs no store: a zip of JSON and arrays, with no code in it.

It has the lexicon's words and what was learned for them, but nothing private: no sentence of a
corpus, no example's text, and nothing of reviewers or their reasons.
"""

import io
import json
import tempfile
import zipfile
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from affectkg._version import __version__
from affectkg.core.model import Dimension, Level, Model
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.lexicons.sense_iris import sense_iri_of
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.example_amounts import ExampleVoting
from affectkg.scoring.example_votes import Voters
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.preparing import COMPILED_FORMAT, context_reader, encoder_key
from affectkg.scoring.scorer import Scorer

_DESCRIPTION_FILE = "scorer.json"


def scorer_to_bytes(scorer: Scorer) -> bytes:
    """Save all that a scorer needs, apart from the public resources."""
    content = io.BytesIO()
    with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(content, "w") as archive:
        folder = Path(name)
        (folder / _DESCRIPTION_FILE).write_text(json.dumps(_description(scorer)))
        scorer.compiled.save(folder)
        if scorer.context:
            scorer.context.mapping.save(folder)
            if scorer.context.topics:
                scorer.context.topics.save(folder)
        for file in sorted(folder.iterdir()):
            archive.writestr(zipfile.ZipInfo(file.name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def scorer_from_bytes(content: bytes) -> Scorer:
    """Read what `scorer_to_bytes` gave. One that would now score otherwise is refused."""
    with tempfile.TemporaryDirectory() as name:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                archive.extractall(name)
            return _read_scorer(Path(name))
        except (FileNotFoundError, KeyError, ValueError, zipfile.BadZipFile) as error:
            raise InputError(f"The saved scorer is damaged ({error}).") from error


def _description(scorer: Scorer) -> dict[str, Any]:
    options = scorer.options
    # The store's own hashes are of the private triples too.
    version = replace(scorer.version, content_hash="", base_hash=None, former_hash=None, graphs=[])
    grammar = [Path(name).name for name in options.grammar]  # its rules are compiled in
    return {
        "release": __version__,
        "format": _format(options, scorer.model),
        "version": asdict(version),
        "model": asdict(scorer.model),
        "options": asdict(replace(options, grammar=grammar)),
        "neutral_band": scorer.neutral_band,
        "voting": scorer.voting and _voting_as_plain(scorer.voting),
    }


def _read_scorer(folder: Path) -> Scorer:
    saved = json.loads((folder / _DESCRIPTION_FILE).read_bytes())
    version = Version(**saved["version"])
    model = _model(saved["model"])
    options = ScoringOptions.from_arguments(saved["options"])
    if saved["format"] != _format(options, model):
        raise InputError(
            f"{version} was prepared for scoring by affectkg {saved['release']}, in a way that "
            f"{__version__} cannot use."
        )
    compiled = CompiledLexicon.load(folder)
    scorer = Scorer(
        version=version,
        model=model,
        options=options,
        compiled=compiled,
        context=context_reader(folder, compiled, model, options) if options.uses_encoder else None,
        sense_iri=sense_iri_of(version.name),
    )
    voting = None
    if plain := saved["voting"]:
        voters = Voters.from_rows(plain["voters"])
        corrected = np.array(plain["corrected"], np.int64)
        voting = ExampleVoting(voters, options.affect_encoder, compiled, corrected)
    return scorer.taught(saved["neutral_band"], voting)


def _format(options: ScoringOptions, model: Model) -> list[int | str]:
    """Name what the arrays were made for."""
    if options.uses_encoder:
        return [COMPILED_FORMAT, encoder_key(options, model)]
    return [COMPILED_FORMAT]


def _voting_as_plain(voting: ExampleVoting) -> dict[str, Any]:
    voters = {name: list(map(float, row)) for name, row in voting.voters.rows().items()}
    return {"voters": voters, "corrected": voting.corrected.tolist()}


def _model(plain: dict[str, Any]) -> Model:
    dimensions = []
    for dimension in plain["dimensions"]:
        levels = tuple(Level(**level) for level in dimension["levels"])
        dimensions.append(Dimension(**dimension | {"levels": levels}))
    return Model(tuple(dimensions), plain["built_in"])
