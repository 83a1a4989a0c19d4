"""What the tests of other people's programs share."""

from support import CHECKOUT

SCRIPTS = CHECKOUT / "tests" / "fixtures" / "scripts"
INPUT, EXAMPLE = "10\n20\n\n30\n", "2\n3\n\n4\n"


def source(name):
    return (SCRIPTS / name).read_text(encoding="utf-8")


def write_example(user, *answers):
    known = "".join(f"part{part} = {answer}\n" for part, answer in enumerate(answers, 1))
    user.write("days/day01.toml", f"[[example]]\ninput = '''\n{EXAMPLE}'''\n{known}")


def files(root):
    """Each file's bytes, and None for each folder, without the caches that nobody edits."""
    paths = {path.relative_to(root).as_posix(): path for path in root.rglob("*")}
    for name in ("inputs", "inputs/.gitignore", "inputs/README.md"):  # A slow run's time is cached.
        paths.pop(name, None)
    return {
        name: path.read_bytes() if path.is_file() else None
        for name, path in paths.items()
        if "__pycache__" not in path.parts and not name.startswith("inputs/.cache")
        if path.name != ".gitignore"
    }
