"""The store: its catalog, its databases on disk or on a server, and SPARQL on them."""
