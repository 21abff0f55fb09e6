"""The cache folders that are derived from a version: compiled scorers, overviews and downloads.

Their names start alike, so that all of them can be deleted with the version.
"""

from affectkg import resources
from affectkg.core.version import Version


def cache_prefix(content_hash: str) -> str:
    """Give how the names of all cache folders start that are made from one content."""
    return f"scorer+{content_hash[:20]}+"


def keep_newest(kind: str, count: int) -> None:
    """Delete all but the newest folders, of any version, that are named `PREFIXkind-...`."""
    resources.prune(f"scorer+*+{kind}-*", count)


def forget(version: Version) -> None:
    """Delete what the cache holds of a version, whose words may be confidential."""
    hashes = {version.content_hash, version.first_hash, version.former_hash}
    for content_hash in filter(None, hashes):
        resources.prune(f"{cache_prefix(content_hash)}*", 0)
