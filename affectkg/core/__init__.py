"""Plain typed data: models, lexicons, provenance and reviews."""
