"""Until its callers use `Store.named_queries`."""

from affectkg.querying.templates import named_queries

__all__ = ["named_queries"]
