"""Learning from labels on a wordnet, by either method."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from affectkg._support.arrays import Floats
from affectkg._support.progress import progress
from affectkg.core.model import Model
from affectkg.core.provenance import PROPAGATIONS, Label
from affectkg.errors import unknown
from affectkg.knowledge.knowledge import Knowledge
from affectkg.propagation import hsse, kernel
from affectkg.propagation.categories import categories_of
from affectkg.propagation.cross_validation import CrossValidation
from affectkg.propagation.features import load_features
from affectkg.propagation.learned import Learned
from affectkg.propagation.training_set import TrainingSet


class Propagation:
    """Some labels on a wordnet, under one method."""

    def __init__(
        self, method: str, model: Model, labels: Sequence[Label], knowledge: Knowledge
    ) -> None:
        if method not in PROPAGATIONS:
            raise unknown("method", method, PROPAGATIONS)
        self.method = method
        self.model = model
        self.labels = labels
        self.knowledge = knowledge
        self.dimension_names = [dimension.name for dimension in model.dimensions]
        self.lowest = np.array([-1.0 if one.bipolar else 0.0 for one in model.dimensions])
        self.training = TrainingSet.of(labels, self.dimension_names, knowledge.wordnet)
        self.categories = categories_of(self.training.scores, model.dimensions)

    def learn(self) -> Learned:
        """Score every synset."""
        distance = self._distance_from_labels()
        if self.method == "hsse":
            return hsse.learn(self.training, self.categories, self.knowledge, distance)
        features = load_features(self.knowledge)
        with progress(f"Learning from {len(self.training):,} labels"):
            fitted, held_out = kernel.fit(self.training, features)
        with progress("Rating every synset"):
            scores, nearest = kernel.rate_synsets(fitted, self.training, features)
        return Learned(
            scores=self.within_scales(scores),
            nearest=nearest,
            distance=distance,
            held_out=self.within_scales(held_out),
            weights=fitted.weights,
            narrowness=np.array(fitted.narrowness),
        )

    def cross_validation(self, learned: Learned) -> CrossValidation:
        """Set the held-out predictions beside the labels."""
        fixed_cut = hsse.CUT if self.method == "hsse" else None
        return CrossValidation(self.categories, self.training.scores, learned.held_out, fixed_cut)

    def within_scales(self, scores: Floats) -> Floats:
        """Clip predictions to -1..1, or to 0..1 on a dimension with one pole."""
        clipped: Floats = scores.clip(self.lowest, 1)
        return clipped

    def _distance_from_labels(self) -> Floats:
        """Count the edges from each synset to the nearest labelled one."""
        inventory, edges = self.knowledge.inventory, self.knowledge.edges
        size = len(inventory.concepts)
        ends = edges["start"].to_numpy(), edges["end"].to_numpy()
        graph = sparse.csr_array((np.ones(len(edges)), ends), shape=(size, size))
        labelled = self.training.on_synsets(inventory).rows
        distance: Floats = dijkstra(
            graph, directed=False, indices=labelled, unweighted=True, min_only=True
        )
        return distance
