"""Why a term has its values, whether or not a lexicon stores it."""
