"""Files that came with a form, kept on disk for as long as they are needed."""

import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from starlette.datastructures import UploadFile

_MAX_NAME_LENGTH = 60


class Uploads:
    """A temporary folder. As a context manager, it is deleted at the end of the block."""

    def __init__(self) -> None:
        self._folder = TemporaryDirectory()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.delete()

    def save(self, upload: UploadFile) -> Path:
        """Keep an uploaded file, under a harmless form of its name."""
        name = re.sub(r"[^\w.-]+", "-", (upload.filename or "")[-_MAX_NAME_LENGTH:])
        path = Path(self._folder.name, name.lstrip(".-") or "file")
        with path.open("wb") as stream:
            shutil.copyfileobj(upload.file, stream)
        return path

    def save_text(self, name: str, text: str) -> Path:
        """Keep pasted text as a file, in UTF-8."""
        path = Path(self._folder.name, name)
        path.write_text(text, "utf-8")
        return path

    def without_folder(self, message: str) -> str:
        """Name the files in a message as their sender knows them."""
        return message.replace(self._folder.name + os.sep, "")

    def delete(self) -> None:
        """Delete the files."""
        self._folder.cleanup()
