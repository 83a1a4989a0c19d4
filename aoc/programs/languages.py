"""The languages that need no `run` in the settings.

To add a language, add a row here and a template.
"""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aoc.basics.reading import read_bytes, read_toml
from aoc.guest.protocol import DEAD_PROXY

TEMPLATES = Path(__file__).with_name("templates")
PROGRAM = "{build}/day" + ".exe" * (os.name == "nt")
# Java ignores the proxy variables by which other programs are kept from the site.
JAVA_OFFLINE = [
    f"-D{scheme}.proxy{name}={value}"
    for scheme in ("http", "https")
    for name, value in zip(("Host", "Port"), DEAD_PROXY.split(":"), strict=True)
]
JAVA_OFFLINE.append("-Dhttp.nonProxyHosts=")  # Or a stand-in for the site would be within reach.
MANIFEST = "Cargo.toml"
LOCAL_INCLUDE = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]+)\.h\w*"')
STRIPS_TYPES = (
    "process.features.typescript||(process.exitCode=1,"
    "console.error('TypeScript needs tsx (npm install -g tsx), or Node 22.18 or later.'))"
)


class Project(NamedTuple):
    """What a file's surroundings add to its commands."""

    folder: Path
    """The folder in which the build starts."""
    name: str = ""
    helpers: tuple[Path, ...] = ()
    shares_build: bool = False
    """Whether the folder's days share one build folder, so that libraries are built once."""


FindProject = Callable[["Language", Path, Path], Project | None]
"""Finds a file's project, given the workspace's folder, or None if the row does not fit."""


def _alone(language: "Language", file: Path, root: Path) -> Project:
    return Project(file.parent)


def _crate(language: "Language", file: Path, root: Path) -> Project | None:
    folder = nearest_with(MANIFEST, file, root)
    if folder is None:
        return None
    manifest, path = read_toml(folder / MANIFEST), file.relative_to(folder).as_posix()
    names = {"src/main.rs": manifest.get("package", {}).get("name")}
    if match := re.fullmatch(r"src/bin/([^/]+)(?:/main)?\.rs", path):
        names[path] = match[1]
    for target in manifest.get("bin", []):
        names[Path(target.get("path", "")).as_posix()] = target.get("name")
    name = names.get(path)
    return Project(folder, str(name), shares_build=True) if name else None


def _go_package(language: "Language", file: Path, root: Path) -> Project:
    """The project of a Go file: its folder's helpers, but no other file that has a `main`."""
    others = (path for path in sorted(file.parent.glob("*.go")) if not path.stem.endswith("_test"))
    helpers = (path for path in others if path != file and not language.is_program(path))
    return Project(file.parent, helpers=tuple(helpers))


def _with_headers_sources(language: "Language", file: Path, root: Path) -> Project:
    sources = [file]
    for source in sources:  # The list grows, since a helper may have helpers of its own.
        for stem in LOCAL_INCLUDE.findall(read_bytes(source)):
            for suffix in language.suffixes:
                path = Path(os.path.normpath(source.parent / f"{os.fsdecode(stem)}{suffix}"))
                if path not in sources and path.is_file() and not language.is_program(path):
                    sources.append(path)
    return Project(file.parent, helpers=tuple(sources[1:]))


def _java_class(language: "Language", file: Path, root: Path) -> Project:
    source = read_bytes(file).decode(errors="replace")
    package = re.search(r"(?m)^\W*package\s+([\w.]+)\s*;", source)
    steps = package[1].split(".") if package else []
    before_main = re.split(r"\bvoid\s+main\b", source)[0]
    classes = re.findall(r"(?m)^\ufeff?(?:\w+ )*(?:class|record|enum) (\w+)", before_main)
    is_in_its_folder = [*file.parent.parts[len(file.parent.parts) - len(steps) :]] == steps
    folder = file.parents[len(steps) * is_in_its_folder]
    name = ".".join([*steps, classes[-1] if classes and file.stem not in classes else file.stem])
    return Project(folder if folder.is_relative_to(root) else file.parent, name)


class Language(NamedTuple):
    name: str
    title: str
    suffixes: tuple[str, ...]
    main: bytes
    """A regular expression that a program matches, and that a helper does not."""
    build: tuple[str, ...]
    run: tuple[str, ...]
    source: str
    """Where to get its tool, for a user who lacks it."""
    empty: str
    """A program that does nothing."""
    project: FindProject = _alone

    @property
    def tool(self) -> str:
        return (self.build or self.run)[0]

    @property
    def template(self) -> Path:
        return TEMPLATES / f"day{self.suffixes[0]}"

    def is_program(self, file: Path) -> bool:
        return bool(re.search(self.main, read_bytes(file)))


def _words(command: str) -> tuple[str, ...]:
    return tuple(command.split())


RUST = "rust", "Rust", (".rs",), rb"\bfn\s+main\s*\("
TYPESCRIPT = "typescript", "TypeScript", (".ts", ".mts"), rb"\bconsole\.(log|info)\b"
C_MAIN = rb"(?m)^[\w \t]*\bmain\s*\("
C_COMPILER = "your system's packages, Xcode's command line tools or MinGW"

# A file gets the first row that fits it and whose tool is installed.
LANGUAGES = (
    Language(
        *RUST,
        _words("cargo build --release --quiet --bin {name} --target-dir {build}"),
        ("{build}/release/{name}",),
        "https://rustup.rs",
        "fn main() {}",
        _crate,
    ),
    Language(
        *RUST,
        _words(f"rustc -O --edition 2021 --crate-name day {{file}} -o {PROGRAM}"),
        (PROGRAM,),
        "https://rustup.rs",
        "fn main() {}",
    ),
    Language(
        *("go", "Go", (".go",), rb"\bfunc\s+main\s*\("),
        _words(f"go build -o {PROGRAM} {{file}} {{helpers}}"),
        (PROGRAM,),
        "https://go.dev/dl",
        "package main\nfunc main() {}",
        _go_package,
    ),
    Language(
        *("c", "C", (".c",), C_MAIN),
        _words(f"gcc -O2 {{file}} {{helpers}} -o {PROGRAM} -lm"),
        (PROGRAM,),
        C_COMPILER,
        "int main(void) { return 0; }",
        _with_headers_sources,
    ),
    Language(
        *("cpp", "C++", (".cpp", ".cc", ".cxx"), C_MAIN),
        _words(f"g++ -O2 -std=c++2b {{file}} {{helpers}} -o {PROGRAM}"),
        (PROGRAM,),
        C_COMPILER,
        "#include <iostream>\nint main() {}",
        _with_headers_sources,
    ),
    Language(
        *("java", "Java", (".java",), rb"\bvoid\s+main\s*\("),
        # Without these options, javac could take a helper from an old class file of the user's.
        _words("javac -encoding UTF-8 -sourcepath . -cp {build} -Xprefer:source -d {build} {file}"),
        ("java", *JAVA_OFFLINE, "-cp", "{build}", "{name}"),
        "a JDK, such as https://adoptium.net",
        "class Empty { public static void main(String[] args) {} }",
        _java_class,
    ),
    Language(
        *("javascript", "JavaScript", (".js", ".mjs", ".cjs"), rb"\bconsole\.(log|info)\b"),
        (),
        _words("node {file}"),
        "https://nodejs.org",
        "",
    ),
    Language(*TYPESCRIPT, (), _words("tsx {file}"), "`npm install -g tsx`", ""),
    Language(
        *TYPESCRIPT, ("node", "-e", STRIPS_TYPES), _words("node {file}"), "https://nodejs.org", ""
    ),
)
BY_NAME = {language.name: language for language in reversed(LANGUAGES)}
BY_SUFFIX = {suffix: row for row in BY_NAME.values() for suffix in row.suffixes}
OTHER_NAMES = {"rs": "rust", "c++": "cpp", "js": "javascript", "node": "javascript"}
OTHER_NAMES |= {"ts": "typescript", "golang": "go"}


def language_named(name: str) -> Language | None:
    return BY_NAME.get(OTHER_NAMES.get(name.lower(), name.lower()))


def language_of(path: Path | str) -> Language | None:
    return BY_SUFFIX.get(os.path.splitext(path)[1])


class Toolchain(NamedTuple):
    language: Language
    project: Project
    program: str | None
    """The tool's path, if it is installed."""

    @property
    def lack(self) -> str:
        return f"{self.language.title} needs `{self.language.tool}`, which is not installed."

    @property
    def remedy(self) -> str:
        return f"Get it from {self.language.source}."


def toolchain_for(file: Path, root: Path) -> Toolchain:
    packages = nearest_with("node_modules", file, root) or root
    path = os.pathsep.join([str(packages / "node_modules" / ".bin"), *os.get_exec_path()])
    fitting = [
        Toolchain(row, project, shutil.which(row.tool, path=path))
        for row in LANGUAGES
        if file.suffix in row.suffixes and (project := row.project(row, file, root))
    ]
    return next((found for found in fitting if found.program), fitting[0])


def nearest_with(name: str, file: Path, root: Path) -> Path | None:
    folders = (folder for folder in file.parents if folder.is_relative_to(root))
    return next((folder for folder in folders if (folder / name).exists()), None)
