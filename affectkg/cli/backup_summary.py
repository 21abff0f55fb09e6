"""What the commands on lexicons share."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from affectkg.core.version import Version


def versions_summary(versions: "list[Version]") -> str:
    names = sorted({version.name for version in versions})
    return f"{len(versions):,} version{'s' * (len(versions) > 1)} of {', '.join(names)}"
