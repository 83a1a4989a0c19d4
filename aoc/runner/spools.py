"""Following the files that a job prints into."""

import codecs
import os
from contextlib import suppress

LONGEST_FILE = 2**25
KEPT_CHARACTERS = 2**20


class Spool:
    """The server keeps the file open from job to job, so it is emptied and never removed."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._position = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self.text = ""
        """All that was printed, or of a flood its start and its end."""

    def empty(self) -> None:
        if self._position:
            with suppress(OSError):
                os.truncate(self._path, 0)
                self._position = 0

    def news(self) -> str:
        try:
            if os.stat(self._path).st_size <= self._position:  # noqa: PTH116  (at every event)
                return ""
            with open(self._path, "rb") as file:  # noqa: PTH123
                file.seek(self._position)
                data = file.read()
        except FileNotFoundError:
            return ""
        self._position += len(data)
        if self._position > LONGEST_FILE:  # A print in an endless loop must not fill the disk.
            self.empty()
        news = self._decoder.decode(data)
        self.text += news
        if len(self.text) > 2 * KEPT_CHARACTERS:
            self.text = f"{self.text[:KEPT_CHARACTERS]}\n...\n{self.text[-KEPT_CHARACTERS:]}"
        return news
