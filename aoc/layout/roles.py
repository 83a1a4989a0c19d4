"""Telling solutions from the tests, templates and helpers beside them.

Thousands of files may be looked at, so this searches their text and builds no syntax tree.
"""

import re
from enum import StrEnum
from pathlib import Path

from aoc.registry.part_names import FOR_BOTH_PARTS, OTHER_PART_NAME

GLANCE_BYTES = 2**17
TEST = re.compile(r"(^|/)(tests?|specs?)/|(^|[/_.-])tests?([_.-][^/]*|\d[^/]*)?$|conftest$", re.I)
TEMPLATE = re.compile(r"templ|boilerplate|skeleton|(^|/)(day|d)?[ _-]?(00?|xx?|nn?)(/|$)", re.I)
HELPER = re.compile(
    r"(^|[/_.-])(utils?|utilities|helpers?|common|shared|libs?|tools|setup|input|vi[sz]|anim\w*"
    r"|visuali[sz]\w*|gen|generat\w+|bench\w*)$",
    re.IGNORECASE,
)
ACTS = re.compile(rb"\nif __name__|\n(?!(?:sys|os)\.)[\w.]+\(|\.answer_[ab] *=|submit\(")
HAS_A_BLOCK = re.compile(rb"\n(?:for|with|if|while|try|print)\b")
DEFINES = re.compile(rf"def ({OTHER_PART_NAME}|{'|'.join(FOR_BOTH_PARTS)})\(".encode(), re.I)


class Role(StrEnum):
    SCRIPT = "script"
    FUNCTIONS = "functions"
    TEST = "tests"
    TEMPLATE = "templates"
    HELPER = "helpers"


def role_by_name(path: str) -> Role | None:
    stem = path.rpartition(".")[0]
    if TEST.search(stem):
        return Role.TEST
    if TEMPLATE.search(stem):
        return Role.TEMPLATE
    return Role.HELPER if HELPER.search(stem) else None


def role_by_text(source: bytes) -> Role:
    source = b"\n" + source
    if ACTS.search(source) or (b"print" in source and HAS_A_BLOCK.search(source)):
        return Role.SCRIPT
    return Role.FUNCTIONS if DEFINES.search(source) else Role.HELPER


def glance(root: Path, path: str) -> bytes:
    try:
        with open(f"{root}/{path}", "rb", buffering=0) as file:  # noqa: PTH123  (thousands of these)
            return file.read(GLANCE_BYTES)
    except OSError:
        return b""
