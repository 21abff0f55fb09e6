"""Scorers."""

from typing import TYPE_CHECKING

from affectkg.storage.database import Database

if TYPE_CHECKING:
    from affectkg.scoring.options import Options
    from affectkg.scoring.scorer import Scorer


def scorer(database: Database, lexicon: str, options: "Options") -> "Scorer":
    """Make a lexicon ready to score texts."""
    from affectkg.scoring.compiling import Compilation
    from affectkg.scoring.scorer import Scorer

    snapshot = database.snapshot()
    return Scorer(Compilation(snapshot, snapshot.catalog.find(lexicon), options))
