"""Reading a picture of block letters."""

FONT_HEIGHT = 6
LETTER_PITCH = 5
DARK_PIXELS = frozenset(" .·░_-0⬛")


def read_letters(picture: str) -> str | None:
    """The letters in a picture, or None unless every one of them can be read."""
    rows = [
        "".join("." if pixel in DARK_PIXELS else "#" for pixel in row).rstrip(".")
        for row in picture.split("\n")
    ]
    rows = [row for row in rows if row]
    if len(rows) != FONT_HEIGHT:
        return None
    margin = min(row.index("#") for row in rows)
    # The letter I starts with a dark column, which looks like margin.
    for padding in ("", "."):
        if letters := _read([padding + row[margin:] for row in rows]):
            return letters
    return None


def _read(rows: list[str]) -> str | None:
    from advent_of_code_ocr import convert_6

    width = -(-max(map(len, rows)) // LETTER_PITCH) * LETTER_PITCH
    try:
        return str(convert_6("\n".join(row.ljust(width, ".") for row in rows)))
    except (KeyError, ValueError):
        return None
