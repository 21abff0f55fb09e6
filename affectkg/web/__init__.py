"""`affectkg serve`: the SPARQL endpoint, linked data, the JSON API and the workbench."""
