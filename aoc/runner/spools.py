"""Following the files that a job prints into."""

import codecs
import os
from contextlib import suppress
from pathlib import Path

LONGEST_FILE = 2**25
KEPT_CHARACTERS = 2**20


class Spool:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._position = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self.text = ""
        """All that was printed, or of a flood its start and its end."""
        path.unlink(missing_ok=True)

    def news(self) -> str:
        try:
            if self._path.stat().st_size <= self._position:
                return ""
            with self._path.open("rb") as file:
                file.seek(self._position)
                data = file.read()
        except FileNotFoundError:
            return ""
        self._position += len(data)
        if self._position > LONGEST_FILE:  # A print in an endless loop must not fill the disk.
            with suppress(OSError):
                os.truncate(self._path, 0)
                self._position = 0
        news = self._decoder.decode(data)
        self.text += news
        if len(self.text) > 2 * KEPT_CHARACTERS:
            self.text = f"{self.text[:KEPT_CHARACTERS]}\n...\n{self.text[-KEPT_CHARACTERS:]}"
        return news
