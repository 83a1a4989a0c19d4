import re

import pytest
from typer.main import get_command

from aoc.cli.app import build_app_for
from support import CHECKOUT

DOCS = CHECKOUT / "docs"
PAGES = [CHECKOUT / "README.md", *sorted(DOCS.glob("*.md"))]
ROOT = get_command(build_app_for([]))
REFERENCE = (DOCS / "commands.md").read_text(encoding="utf-8")


def flags_of(command):
    return {name for option in command.params for name in option.opts if name.startswith("--")}


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8").lower())
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_sample_day_and_its_examples_run(user):
    page = (DOCS / "days.md").read_text(encoding="utf-8")
    for name, content in re.findall(r"```\w+\n# (days/\S+)\n(.*?)```", page, re.DOTALL):
        user.write(name, content)
    assert user.aoc("test", 1, "--json").column("part", "impl", "status") == [
        (1, "default", "right"),
        (2, "default", "right"),
        (2, "heap", "right"),
    ]
    assert "default and heap agree" in user.aoc("compare", 1, "--fuzz", "--budget", 0.3).out


@pytest.mark.quick
@pytest.mark.parametrize("name", ROOT.commands)
def test_the_reference_has_each_command_with_exactly_its_flags(name):
    [section] = re.findall(rf"^### `aoc {name}\b(.*?)(?=^#)", REFERENCE, re.DOTALL | re.MULTILINE)
    listed = re.findall(r"^(?:\| `--.*?` \||Also:.*)", section, re.MULTILINE)
    assert set(re.findall(r"--[a-z-]+", " ".join(listed))) == flags_of(ROOT.commands[name])


def test_the_reference_has_the_flags_before_any_command():
    assert {flag for flag in flags_of(ROOT) if f"`aoc {flag}`" not in REFERENCE} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)
    assert page.parent != DOCS or f"docs/{page.name}" in PAGES[0].read_text(encoding="utf-8")
