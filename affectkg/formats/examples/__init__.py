"""Labelled texts, which teach a lexicon as examples or measure it."""
