"""Measuring a lexicon: against gold values or labelled texts, or on what it was made from."""
