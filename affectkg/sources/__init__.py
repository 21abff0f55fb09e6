"""Reading what lies outside: wordnets, other knowledge graphs, corpora and files of ratings."""
