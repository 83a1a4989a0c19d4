"""The known answers to each input.

They are stored under the input's hash, so an edited input has none.
"""

import sys
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from aoc.basics import writing
from aoc.basics.calendar import PARTS, PuzzleId
from aoc.basics.errors import AocError
from aoc.basics.text_files import CHUNK_BYTES, damaged, read_versioned
from aoc.basics.writing import locked
from aoc.inputs.cache import CACHE, keep_out_of_git
from aoc.workspace.settings import Workspace

FORMAT_VERSION = 1
WORTH_LOADING_OPENSSL = 2**19
ACCEPTED = "site"
TYPED = "typed"
SAVED = "saved"
TRUST = {SAVED: 0, TYPED: 1, ACCEPTED: 2}


class KnownAnswers(NamedTuple):
    workspace: Workspace
    puzzle: PuzzleId

    @property
    def path(self) -> Path:
        return self.workspace.inputs / f"{self.puzzle}.answers.json"

    def for_input(self, text: str, *, at_least: str = SAVED) -> dict[int, str]:
        """The known answers by part.

        Those from a less trusted source than `at_least` are left out.
        """
        if self.workspace.bundled or not self.path.exists():
            return {}
        entry = self._read()["inputs"].get(input_key(text), {})
        found = {part: entry[f"part{part}"] for part in PARTS if f"part{part}" in entry}
        return {
            part: known["answer"]
            for part, known in found.items()
            if _trust_in(known) >= TRUST[at_least]
        }

    def remember(self, text: str, answers: Mapping[int, str], source: str) -> None:
        """Store answers. An answer never replaces a different answer from a more trusted source."""
        if not answers.items() - self.for_input(text, at_least=source).items():
            return
        keep_out_of_git(self.workspace, self.path, may_be_tracked=True)
        with self._lock():
            document = self._read()
            entry = document["inputs"].setdefault(input_key(text), {})
            for part, answer in answers.items():
                known = entry.get(f"part{part}", {})
                if TRUST[source] >= _trust_in(known):
                    entry[f"part{part}"] = {"answer": answer, "source": source}
                elif known["answer"] != answer and known["source"] == TYPED:
                    raise AocError(
                        f"Not saved: you gave {known['answer']} as the accepted answer for "
                        f"{self.puzzle} part {part}.",
                        "`aoc answer` can change that.",
                    )
                elif known["answer"] != answer:
                    raise AocError(
                        f"Not saved: the site accepted {known['answer']} for "
                        f"{self.puzzle} part {part}.",
                        f"If that was for another input, edit {self.workspace.shown(self.path)}.",
                    )
            writing.replace_json(self.path, document)

    def forget(self, text: str, part: int) -> None:
        with self._lock():
            document = self._read()
            document["inputs"].get(input_key(text), {}).pop(f"part{part}", None)
            writing.replace_json(self.path, document)

    def _lock(self) -> AbstractContextManager[object]:
        return locked(self.workspace.inputs / CACHE / "answers.lock", "answers to be saved")

    def _read(self) -> dict[str, Any]:
        document = read_versioned(self.path, FORMAT_VERSION)
        inputs = document.setdefault("inputs", {})
        if not isinstance(inputs, dict) or not all(map(_is_entry, inputs.values())):
            raise damaged(self.path, "an entry has no answer")
        return document


def _trust_in(known: dict[str, Any]) -> int:
    return TRUST.get(str(known.get("source")), 0)


def _is_entry(entry: object) -> bool:
    return isinstance(entry, dict) and all(
        isinstance(known, dict) and isinstance(known.get("answer"), str) for known in entry.values()
    )


def _sha256_for(size: int) -> Any:
    """A new hash. OpenSSL's is the quickest, but it takes longer to load than an input to hash."""
    if size < WORTH_LOADING_OPENSSL:
        with suppress(ImportError):  # These are CPython's own modules, and may be absent.
            return import_module("_sha2" if sys.version_info >= (3, 12) else "_sha256").sha256()
    import hashlib

    return hashlib.sha256()


def input_key(text: str) -> str:
    digest = _sha256_for(len(text))
    # Encoding in chunks avoids a second copy of a large input.
    for start in range(0, len(text), CHUNK_BYTES):
        digest.update(text[start : start + CHUNK_BYTES].encode())
    return f"sha256:{digest.hexdigest()}"
