"""Lexicons as RDF: the vocabulary, IRIs, writing, reading and validation."""
