"""Readers of other people's lexicons. `registry` lists the formats."""
