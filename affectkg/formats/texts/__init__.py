"""Files of texts to score, track or learn from."""
