import io
import os

import pytest

from aoc.basics import text_files, writing
from aoc.basics.errors import SetupError
from support.user import posix_only

pytestmark = [pytest.mark.quick, pytest.mark.windows]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_the_encoding_and_line_ends_are_touched(codec, newline):
    data = "  é \n\n\tb\x0c \n\n".replace("\n", newline).encode(codec)
    assert text_files.as_input(text_files.decode(data, "x")) == "  é \n\n\tb\x0c "


@pytest.mark.parametrize(
    ("data", "cause"), [(b"a\n\xe9", "not UTF-8 text .line 2"), (b"abcd\0", "NUL")]
)
def test_other_encodings_are_refused(data, cause):
    with pytest.raises(SetupError, match=cause):
        text_files.decode(data, "x")


def test_an_endless_stream_is_refused():
    class Endless(io.RawIOBase):
        chunk = b"1" * text_files.CHUNK_BYTES

        def read(self, size):
            return self.chunk

    with pytest.raises(SetupError, match="larger than 256 MiB"):
        text_files.read_stream(Endless(), "x")


def test_create_never_overwrites(tmp_path):
    path = tmp_path / "new" / "file"
    assert (writing.create(path, "first"), writing.create(path, "second")) == (True, False)
    assert path.read_text() == "first"
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    path = tmp_path / "folder" / "file"
    writing.replace(path, "old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(SetupError, match="No space left"):
        writing.replace(path, "new")
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@posix_only
def test_an_edit_keeps_the_encoding_line_ends_mode_and_link(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes("a\r\n".encode("utf-16"))
    target.chmod(0o640)
    link.symlink_to(target)
    writing.edit(link, lambda text: text + "b\n")
    assert target.read_bytes() == "a\r\nb\r\n".encode("utf-16")
    assert (link.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_an_edit_keeps_the_bom(tmp_path, codec):
    path = tmp_path / "file"
    path.write_bytes("\ufeffa\r\n".encode(codec))
    writing.edit(path, lambda text: text + "b\n")
    by_its_bom = "utf-8-sig" if codec == "utf-8" else codec[:-3]
    assert path.read_bytes() == "a\r\nb\r\n".encode(by_its_bom)


@pytest.mark.parametrize(
    ("before", "added"),
    [
        (b"a\nIcon\r\r\nb\r\nc\n", b"new\n"),
        (b"a\r\nb\r\nc\n", b"new\n"),
        (b"a\r\nIcon\r\r\n", b"new\r\n"),
        (b"\xef\xbb\xbfIcon\r\r\nb\n", b"new\n"),
    ],
)
def test_an_edit_changes_only_its_own_bytes(user, before, added):
    path = user.write(".gitignore", before)
    writing.edit(path, lambda text: text + "new\n")
    assert path.read_bytes() == before + added
