"""The SPARQL endpoint, and the processes in which its queries run."""
