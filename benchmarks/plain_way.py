"""The usual tools on the same job: gensim, rdflib and pyshacl. `speed` runs this as a process.

It searches neighbours once for each of 2,000 candidates. It then builds, validates and saves the
very triples that affectkg made, so that both do the same amount of RDF work.
"""

import csv
import sys
from collections import deque
from pathlib import Path
from statistics import fmean

import pyshacl
import rdflib
from gensim.models import KeyedVectors

from affectkg._support import bundled

vectors_file, triples_file, out = sys.argv[1:]
vectors = KeyedVectors.load(vectors_file, mmap="r")
with (bundled.DATA / "models/broadcaster.csv").open() as stream:
    values = {row["term"]: float(row["value"]) for row in csv.DictReader(stream)}
candidates = deque(word for seed in values for word, _ in vectors.most_similar(seed, topn=20))
while len(values) < 2000:
    if (word := candidates.popleft()) not in values:
        near = vectors.most_similar(word, topn=20)
        values[word] = fmean(values.get(other, 0) * closeness for other, closeness in near)
        candidates.extend(other for other, _ in near)

graph = rdflib.Graph().parse(triples_file)
if not pyshacl.validate(graph, shacl_graph=str(bundled.SHAPES))[0]:
    sys.exit("The graph does not conform.")
graph.serialize(Path(out), format="nt", encoding="utf-8")
