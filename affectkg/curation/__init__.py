"""Checking and correcting a lexicon: reviews, differences, suggestions and audits."""
