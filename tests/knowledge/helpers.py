"""Seeds, and a few ConceptNet edges around them."""

MOODS = {"positive": ["joy", "delight", "cheerful"], "negative": ["sadness", "gloomy", "misery"]}


DUMP = [
    ("Synonym", "/c/en/cheerful/a", "/c/en/feeling_great"),
    ("Antonym", "/c/en/cheerful", "/c/en/bummed_out"),
    ("RelatedTo", "/c/en/joy", "/c/en/xqzzy"),
]
