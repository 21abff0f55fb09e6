"""Old name, until its caller has moved."""

from typing import Any

from affectkg.knowledge import network


def Network(edges: Any, concepts: int, settings: Any) -> network.Network:
    """Use `affectkg.knowledge.network`."""
    return network.Network(edges, concepts, steps=settings.steps)
