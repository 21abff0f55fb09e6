"""A linear map from the affect encoder's vectors to what their sentences tend to be about.

In the encoder's own vectors, "attentive" is like other adjectives. After the map it is like
"waiter". `training/train_topic_space.py` makes it.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from affectkg._support import bundled
from affectkg._support.arrays import Floats, unit_rows


def topic_space_file(encoder_name: str) -> Path:
    """Give the file of the map that goes with an affect encoder."""
    return bundled.DATA / "encoders" / f"{encoder_name}-topics.npz"


@dataclass(frozen=True, eq=False)
class TopicSpace:
    """The map for one encoder."""

    centre: Floats
    """The mean vector of everyday words."""
    axes: Floats
    """A row for each axis of the space."""

    @classmethod
    def load(cls, encoder_name: str) -> "TopicSpace":
        """Read the map that ships with the package."""
        with np.load(topic_space_file(encoder_name)) as arrays:
            return cls(**{name: array.astype(np.float32) for name, array in arrays.items()})

    def place(self, pieces: Floats) -> Floats:
        """Turn the vectors of word pieces into unit vectors of this space."""
        # Not a matrix product, whose threads would take the cores from the other texts.
        return unit_rows(np.vecdot((pieces - self.centre)[:, None], self.axes))
