"""Keeping text from users or the site as text."""

import re

# Control characters, and those that reorder or break lines.
UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
MARKDOWN_SPECIAL = r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])"


def inert(text: str) -> str:
    """With whatever a terminal would act on spelled out, as `\\x1b`."""
    if text.replace("\n", "").isprintable():  # Nearly always, and it spares compiling the pattern.
        return text
    return re.sub(UNSAFE, lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return inert(text).replace("\n", "\\n").replace("\t", " ")


def markdown_escaped(text: str) -> str:
    return re.sub(MARKDOWN_SPECIAL, r"\\\g<0>", text)


def fenced(text: str) -> str:
    """A Markdown code block that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"
