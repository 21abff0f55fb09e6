"""What all methods stand on: every word and sense, with its vectors and edges."""
