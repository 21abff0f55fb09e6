"""Labelling a whole wordnet from many ratings. docs/propagation.md explains the methods."""
