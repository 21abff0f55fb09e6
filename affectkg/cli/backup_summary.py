"""How `backup` and `restore` name what they copied."""

from affectkg._support.spelling import counted
from affectkg.core.version import Version


def versions_summary(versions: list[Version]) -> str:
    """Count some versions and name their lexicons, as in "3 versions of airline, tv"."""
    names = sorted({version.name for version in versions})
    return f"{counted(len(versions), 'version')} of {', '.join(names)}"
