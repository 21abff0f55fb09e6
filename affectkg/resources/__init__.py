"""Downloaded resources: the index that pins them and the cache that holds them."""

from affectkg.resources.cache import cache_folder, cached, fingerprint, prune, recorded
from affectkg.resources.index import Resource, resource, resources
from affectkg.resources.manager import add, fetch, folder, is_present, remove, verify

__all__ = [
    "Resource",
    "add",
    "cache_folder",
    "cached",
    "fetch",
    "fingerprint",
    "folder",
    "is_present",
    "prune",
    "recorded",
    "remove",
    "resource",
    "resources",
    "verify",
]
