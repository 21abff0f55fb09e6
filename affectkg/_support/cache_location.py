"""Where the cache is."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Find the cache: `AFFECTKG_CACHE`, else the user's cache folder."""
    return Path(os.environ.get("AFFECTKG_CACHE") or platformdirs.user_cache_path("affectkg"))
