"""The earlier forms of `estimates`, until their callers have moved."""  # TEMPORARY

from affectkg.lexicons.stored import StoredLexicon
from affectkg.rating import estimates


def rate(database, lexicon, items):
    return estimates.rate(StoredLexicon.find(database.snapshot(), lexicon), items)


def with_reasoning(snapshot, version, stored):
    return estimates.ratings_with_reasoning(StoredLexicon(snapshot, version), stored)
