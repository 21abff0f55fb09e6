"""The stores in tests/stores. They are never made again: they stand for what users have."""

import tarfile
from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "stores"


def unpacked_store(sample, folder):
    with tarfile.open(SAMPLES / f"{sample}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "store"
