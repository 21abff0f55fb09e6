"""SPARQL queries on the store: named ones, and a user's own."""
