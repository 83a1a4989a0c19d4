"""Reading files as people save them, with any line ends, a BOM, or in UTF-16.

This also recognises files that are saved in place of an input by mistake, such as an error page.
"""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from aoc.basics.errors import SetupError
from aoc.basics.text import any_number_of_digits

MAX_BYTES = 256 * 2**20
CHUNK_BYTES = 2**16
SAVE_AS_TEXT = "Save it as plain text."
BINARY_FORMATS = {
    b"\0GITCRYPT\0": ("is locked by git-crypt", "Run `git-crypt unlock`."),
    b"\x1f\x8b": ("is compressed with gzip", "Unpack it, or give curl --compressed."),
    b"PK\x03\x04": ("is a zip archive or a word processor's document", SAVE_AS_TEXT),
    b"bplist00": ("is a Safari web archive or a property list", SAVE_AS_TEXT),
}


def decode(data: bytes, name: object, *, final_newlines: bool = True) -> str:
    """The text, without its BOM and with `\\n` line ends. `name` is used in error messages."""
    for signature, (what, remedy) in BINARY_FORMATS.items():
        if data.startswith(signature):
            raise SetupError(f"{name} {what}.", remedy)
    codec, body = json.detect_encoding(data), memoryview(data)
    if not final_newlines and codec == "utf-8" and data.endswith(b"\n"):
        body = body[:-1]  # Stripping the newline after decoding would copy a large input once more.
    try:
        text = str(body, codec)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SetupError(
            f"{name} is not {codec.removesuffix('-sig').upper()} text (line {line}).",
            "Save it as UTF-8.",
        ) from None
    if "\0" in text:
        raise SetupError(f"{name} holds NUL bytes, so it is not text.", "Save it as UTF-8.")
    return unify_newlines(text) if final_newlines else as_input(text)


def unify_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def as_input(text: str) -> str:
    """The text as a solution receives it, with no final newline.

    Leading spaces are kept, because some puzzles need them.
    """
    return unify_newlines(text).rstrip("\n")


def read_stream(stream: BinaryIO, name: object) -> bytes:
    chunks: list[bytes] = []
    size = 0
    while chunk := stream.read(CHUNK_BYTES):
        size += len(chunk)
        _check_size(size, name)
        chunks.append(chunk)
    return b"".join(chunks)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            _check_size(size := os.fstat(stream.fileno()).st_size, path)
            # A regular file is read in one call. A pipe reports no size, so it is read as a stream.
            return stream.read(size) + read_stream(stream, path)
    except OSError as error:
        raise SetupError(
            f"Cannot read {path}: {error.strerror}.", "Check the path and its permissions."
        ) from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        with any_number_of_digits():
            return tomllib.loads(read_text(path))
    except RecursionError:
        raise SetupError(f"{path} is nested too deeply.", "Correct it there.") from None
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{path} is not valid TOML: {error}.", "Correct it there.") from None


def read_json(path: Path, missing: Any) -> Any:
    """A JSON file's content, or `missing` if there is no file.

    The content must have the same type as `missing`.
    """
    if not path.exists():
        return missing
    try:
        with any_number_of_digits():
            document = json.loads(read_text(path))
    except RecursionError:
        raise damaged(path, "it is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise damaged(path, f"{error.msg} on line {error.lineno}") from None
    if not isinstance(document, type(missing)):
        raise damaged(path, f"it should hold a JSON {'list' if missing == [] else 'object'}")
    return document


def read_versioned(path: Path, version: int) -> dict[str, Any]:
    """Read one of our own JSON files. A file in a newer format than `version` is refused."""
    document: dict[str, Any] = read_json(path, {"version": version})
    require_version(document, path, version)
    return document


def require_version(document: dict[str, Any], path: Path, version: int) -> None:
    found = document.get("version")
    if type(found) is not int or not 1 <= found <= sys.maxsize:
        raise damaged(path, "it has no version")
    if found > version:
        raise SetupError(
            f"{path} is in format {found}, and this release reads up to {version}.",
            "Upgrade aoc-workbench. The file was left as it is.",
        )


def damaged(path: Path, why: str) -> SetupError:
    return SetupError(f"{path} is damaged: {why}.", "It was left as it is. Repair it or move it.")


def _check_size(size: int, name: object) -> None:
    if size > MAX_BYTES:
        raise SetupError(
            f"{name} is larger than {MAX_BYTES >> 20} MiB.", "Check that it is the right input."
        )


STDIN = Path("-")
LONGEST_MESSAGE = 1000
LONGEST_HTML_FRAGMENT = 2000
DOWNLOAD_AGAIN = "Download it again."


class NonInput(NamedTuple):
    """A kind of file that gets saved in place of an input, and what the user should do about it."""

    what: str
    remedy: str


WEB_PAGE = NonInput("a web page", SAVE_AS_TEXT)
ERROR_MESSAGE = NonInput("an error message from a server", DOWNLOAD_AGAIN)
LOGGED_OUT = NonInput("the site's request to log in", "Download it again, with a fresh token.")
TOO_EARLY = NonInput("the site's notice that the day was still locked", DOWNLOAD_AGAIN)
BY_OPENING = {
    "puzzle inputs differ by user": LOGGED_OUT,
    "please log in": LOGGED_OUT,
    "please don't repeatedly request": TOO_EARLY,
    "{\\rtf1": NonInput("a rich text (RTF) document", "In TextEdit: Format, Make Plain Text."),
    "version https://git-lfs.github.com/spec/": NonInput(
        "a Git LFS pointer", "Run `git lfs pull`."
    ),
    "from: <saved by blink>": WEB_PAGE,
    "<!-- saved from url=": WEB_PAGE,
    "<!doctype html": WEB_PAGE,
    "<html>": WEB_PAGE,
    "<html ": WEB_PAGE,
    "<html\n": WEB_PAGE,
    "<?xml version=": WEB_PAGE,
    "%pdf-1.": NonInput("a PDF document", SAVE_AS_TEXT),
    **dict.fromkeys(
        ("http/1.0 ", "http/1.1 ", "http/2 ", "http/3 "),
        NonInput("a reply with its HTTP headers", "Download it again, without curl's -i."),
    ),
}
ERROR_WORDS = (
    r"^(forbidden|unauthori[sz]ed)\W*$|^[45]\d\d:? (forbidden|unauthori[sz]ed|error)\b"
    r"|\b(not found|bad (gateway|request)|(server|proxy|gateway|internal|application) error"
    r"|(service|server|temporarily|currently) (is )?(unavailable|overloaded)|too many requests"
    r"|(gateway|request|connection|read) time(d |-| )?out|error( code)?:? ([45]\d\d|10\d\d)"
    r"|upstream (connect|request|server|error|timed)|no (healthy upstream|available server)"
    r"|connection (refused|reset|failure)|access (is )?denied|authentication required"
    r"|rate limit(ed)?|try again later|(for|under|scheduled) maintenance|an error (has )?occurred"
    r"|something went wrong|backend fetch failed)\b"
)
HTML_FRAGMENT = r"(?s)<(head|body|h1|title|center)\b[^<>]*>.*\w \w.*</\1>"
# When a browser saves plain text, it wraps the text in one `pre` on a page with no title. An error
# page would have a title.
BROWSERS_WRAPPING = (
    r"(?i)(?:\s|<!--[^<>]*-->|</?(?:!doctype|html|head|meta|link|body)\b[^<>]*>)*"
    r"<pre\b[^<>]*>\n?([^<]*)</pre>(?:\s|</?(?:div|body|html)\b[^<>]*>)*"
)


def non_input_in(text: str) -> NonInput | None:
    """Name what the text is if it is certainly not an input, such as an error page.

    Otherwise return None.
    """
    opening = text[:LONGEST_HTML_FRAGMENT].lstrip().lower()
    for signature, found in BY_OPENING.items():
        if opening.startswith(signature):
            return found
    if len(text) <= LONGEST_HTML_FRAGMENT and "</" in text and re.match(HTML_FRAGMENT, opening):
        return WEB_PAGE
    first_line = opening.partition("\n")[0].rstrip()
    could_be_message = len(text) <= LONGEST_MESSAGE and first_line.islower()
    return ERROR_MESSAGE if could_be_message and re.search(ERROR_WORDS, first_line) else None


def _unwrapped(text: str) -> str:
    """If a browser saved the input as a web page, take the input out of the page."""
    if non_input_in(text) is WEB_PAGE and (wrapping := re.fullmatch(BROWSERS_WRAPPING, text)):
        import html

        with any_number_of_digits():
            return as_input(html.unescape(wrapping[1]))
    return text


def read_input(path: Path) -> str:
    """Read a puzzle input from a file, or from standard input if the path is `-`."""
    if path == STDIN:
        data = read_stream(sys.stdin.buffer, "The input")
        name, text = "Standard input", decode(data, "The input", final_newlines=False)
    else:
        name, text = str(path), decode(read_bytes(path), path, final_newlines=False)
    text = _unwrapped(text)
    if not text or text.isspace():
        advice = "Pipe the input in." if path == STDIN else "Put the input in it."
        raise SetupError(f"{name} is empty.", advice + _or_refresh(path))
    if found := non_input_in(text):
        raise SetupError(
            f"{name} is {found.what}, not a puzzle input.", found.remedy + _or_refresh(path)
        )
    return text


def ending_of(path: Path) -> str:
    """The newlines at the end of a file, each as `\\n`, whatever the file's encoding."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - LONGEST_MESSAGE))
        tail = file.read()
    return "\n" * tail.count(b"\n", len(tail.rstrip(b"\r\n\0")))


def _or_refresh(path: Path) -> str:
    """A hint to fetch the file again, if it is a day's own input such as inputs/2023/07.txt."""
    year, day = path.parent.name, path.stem
    is_stored = path.parent.parent.name == "inputs" and year.isdigit() and day.isdigit()
    return f" Or run `aoc fetch {year}/{day} --refresh`." if is_stored else ""
