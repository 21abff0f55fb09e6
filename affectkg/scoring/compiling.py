"""Kept until propagation imports `lexicons.caches`."""

from affectkg.lexicons.caches import cache_prefix as cache_prefix
