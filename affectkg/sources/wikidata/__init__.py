"""Wikidata, from its endpoint or from a table of links."""
