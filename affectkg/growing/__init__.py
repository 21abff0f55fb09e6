"""`Store.expand`: it has `expansion` grow a lexicon, and `scoring` learn from its examples."""
