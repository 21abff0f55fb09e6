"""Lexicons as web pages and RDF documents, for the server and for static sites alike."""
