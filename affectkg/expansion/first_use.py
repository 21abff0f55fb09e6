"""The lexicon that a built-in model's name stands for, which is grown on first use."""

from contextlib import AbstractContextManager

from affectkg import resources
from affectkg._support.atomic_files import locked
from affectkg._support.digests import short_digest
from affectkg.core.lexicon import Lexicon
from affectkg.expansion.settings import choose_settings
from affectkg.formats.seeds.reading import read_built_in_seeds
from affectkg.lexicons.models import built_in_models

METHOD = "diffusion"
SETTINGS = choose_settings(METHOD, size=None, senses=None, others={})


def turn_to_grow(name: str, store_location: str) -> AbstractContextManager[None]:
    """Wait while another thread or process grows the same model for the same store."""
    return locked(resources.cache_folder() / "locks" / f"{name}-{short_digest(store_location)}")


def built_in_lexicon(name: str) -> Lexicon:
    """Grow a built-in model as `expand` does by default."""
    from affectkg.expansion import expanding
    from affectkg.knowledge.run_inputs import RequestedInputs

    model, seeds = read_built_in_seeds(name, built_in_models())
    return expanding.expand(model, seeds, SETTINGS, method=METHOD, requested=RequestedInputs())
