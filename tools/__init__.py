"""What keeps the generated parts of the docs true. `make docs` runs them."""
