"""Wordnets as tables, and English inflection."""
