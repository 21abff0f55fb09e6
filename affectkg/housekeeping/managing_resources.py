"""Managing the cache of resources, for the command line and for Python."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg import resources
from affectkg._support.progress import note
from affectkg.core.table import Table
from affectkg.errors import ResourceError

if TYPE_CHECKING:
    import polars as pl


def cache_location() -> Path:
    """Give the folder that holds the resources."""
    return resources.cache_folder()


def resource_table() -> Table:
    """Do as `list_resources` does, but give plain rows, without loading polars."""
    rows = [
        (
            resource.name,
            "yes" if resource.is_shipped or resources.is_present(resource) else "no",
            resource.title,
            resource.record.short_version,
            resource.licence,
        )
        for resource in resources.resources().values()
    ]
    return Table(["name", "present", "title", "version", "licence"], rows)


def list_resources() -> "pl.DataFrame":
    """List the resources, and whether each is in the cache."""
    return resource_table().to_frame()


def add_resource(
    name: str | None = None,
    source: str | PathLike[str] | None = None,
    *,
    languages: Sequence[str] = (),
) -> list[str]:
    """Download a resource, or take it from `source`. Returns the titles of what was added.

    With no name, all that a default run needs is added. `languages` are for `conceptnet`
    to index as well as English.
    """
    from affectkg.sources import added_graphs  # defers polars

    needed = [resource for resource in resources.resources().values() if not resource.optional]
    chosen = [resources.resource(name)] if name else needed
    path = Path(source) if source else None
    for resource in chosen:
        if resource.is_shipped and not path:
            note(f"Nothing to download: affectkg comes with {resource.title}")
        elif resource.is_indexed:
            added_graphs.add(resource, path, languages)
        else:
            resources.add(resource, path)
    return [resource.title for resource in chosen]


def verify_resources() -> list[str]:
    """Check the cached resources that have checksums, and return their titles.

    Raises:
        ResourceError: One is damaged.
    """
    present = [
        resource
        for resource in resources.resources().values()
        if not resource.is_indexed and resources.is_present(resource)
    ]
    for resource in present:
        if faulty := resources.verify(resource):
            raise ResourceError(
                f"{resource.title} is damaged: {', '.join(faulty)}. "
                f"Run `affectkg resources remove {resource.name}`; the next run gets it again."
            )
    return [resource.title for resource in present]


def remove_resource(name: str) -> None:
    """Delete a resource from the cache, with all that was computed from it."""
    resources.remove(resources.resource(name))
