"""The languages that need no `run` in the settings.

To add a language, add a row here and a template.
"""

import os
import re
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aoc.basics.text_files import read_bytes, read_toml
from aoc.guest import cargo_messages
from aoc.guest.protocol import DEAD_PROXY
from aoc.programs.languages.clues import STRING, code_of
from aoc.runner.process import said_by

TEMPLATES = Path(__file__).with_name("templates")
EXE = ".exe" if os.name == "nt" else ""
PROGRAM = "{build}/day" + EXE
# Java ignores the proxy variables by which other programs are kept from the site.
JAVA_OFFLINE = [
    f"-D{scheme}.proxy{name}={value}"
    for scheme in ("http", "https")
    for name, value in zip(("Host", "Port"), DEAD_PROXY.split(":"), strict=True)
]
JAVA_OFFLINE.append("-Dhttp.nonProxyHosts=")  # Or a stand-in for the site would be within reach.
MANIFEST = "Cargo.toml"
LOCAL_INCLUDE = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]+)\.h\w*"')
BUN_FILES = ("bun.lock", "bun.lockb", "bunfig.toml")
USES_BUN = re.compile(r"""\bBun\.\w|from ["']bun\b""")
# What a compiler says of a file that needs another build than ours, and the setting that gives it.
OTHER_BUILDS = {
    "should be declared in a file named": 'run = "java {file}"',
    "bad file name": 'run = "java {file}"',
    "redeclared in this block": 'run = "go run ./FOLDER", with its folder, such as day{day}',
}
TRANSFORMS_TYPES = "--experimental-transform-types"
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
    flags: tuple[str, ...] = ()
    needs_this_tool: bool = False
    """Whether no later row will do, even if this row's tool is not installed."""


FindProject = Callable[["Language", Path, Path], Project | None]
"""Finds a file's project, given the workspace's folder, or None if the row does not fit."""


def _alone(language: "Language", file: Path, root: Path) -> Project:
    return Project(file.parent)


def _crate(language: "Language", file: Path, root: Path) -> Project | None:
    folder = nearest_with(MANIFEST, file, root)
    if folder is None:
        return None
    manifest, path = read_toml(folder / MANIFEST), file.relative_to(folder).as_posix()
    targets = {"src/main.rs": ("bin", manifest.get("package", {}).get("name"))}
    for kind, usual_folder in (("bin", "src/bin"), ("example", "examples")):
        if match := re.fullmatch(rf"{usual_folder}/([^/]+)(?:/main)?\.rs", path):
            targets[path] = kind, match[1]
        for target in manifest.get(kind, []):
            targets[Path(target.get("path", "")).as_posix()] = kind, target.get("name")
    kind, name = targets.get(path, ("", None))
    if not name:
        return None
    return Project(folder, f"{kind}-{name}", shares_build=True, flags=(f"--{kind}", str(name)))


def _go_package(language: "Language", file: Path, root: Path) -> Project:
    """The project of a Go file: its folder's helpers, but no other file that has a `main`."""
    others = (path for path in sorted(file.parent.glob("*.go")) if not path.stem.endswith("_test"))
    helpers = [path for path in others if path != file and not language.is_program(path)]
    return Project(file.parent, helpers=tuple(helpers))


def _bun_project(language: "Language", file: Path, root: Path) -> Project | None:
    uses_bun = bool(USES_BUN.search(code_of(str(file))))
    has_files = any(nearest_with(name, file, root) for name in BUN_FILES)
    return Project(file.parent, needs_this_tool=uses_bun) if uses_bun or has_files else None


def _typescript_in_node(language: "Language", file: Path, root: Path) -> Project:
    """By default Node only strips types, and rejects an `enum`. Some versions can do more."""
    flags = (TRANSFORMS_TYPES, "--disable-warning=ExperimentalWarning")
    return Project(file.parent, flags=flags if _node_transforms_types() else ())


@cache
def _node_transforms_types() -> bool:
    return TRANSFORMS_TYPES in said_by("node", "--help")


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
    """The class that holds `main`, in the package that the file declares."""
    source = re.sub(STRING, "", code_of(str(file)))
    before_main = re.split(r"\bvoid\s+main\b", source)[0]
    classes = re.findall(r"(?m)^\W?(?:\w+ )*(?:class|record|enum|interface) (\w+)", before_main)
    # A compact source file declares no class around `main`. Java names one after the file.
    is_in_a_class = classes and before_main.count("{") > before_main.count("}")
    package = re.search(r"(?m)^\W*package\s+([\w.]+)\s*;", source)
    steps = package[1].split(".") if package else []
    is_in_its_folder = [*file.parent.parts[len(file.parent.parts) - len(steps) :]] == steps
    folder = file.parents[len(steps) if is_in_its_folder else 0]
    main_class = classes[-1] if is_in_a_class and file.stem not in classes else file.stem
    top = folder if folder.is_relative_to(root) else file.parent
    return Project(top, ".".join([*steps, main_class]))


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
JAVASCRIPT = "javascript", "JavaScript", (".js", ".mjs", ".cjs"), rb"\bconsole\.(log|info)\b"
TYPESCRIPT = "typescript", "TypeScript", (".ts", ".mts"), rb"\bconsole\.(log|info)\b"
BUN = _words("bun --no-install {file}")
C_MAIN = rb"(?m)^[\w \t]*\bmain\s*\("
C_COMPILER = "your system's packages, Xcode's command line tools or MinGW"

# A file gets the first row that fits it and whose tool is installed.
LANGUAGES = (
    Language(
        *RUST,
        (
            *_words("cargo build --release --quiet {flags} --target-dir {build}"),
            cargo_messages.FLAG,
        ),
        ("{build}/{name}" + EXE,),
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
        _words(f"g++ -O2 -std=gnu++2b {{file}} {{helpers}} -o {PROGRAM}"),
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
    Language(*JAVASCRIPT, (), BUN, "https://bun.sh", "", _bun_project),
    Language(*TYPESCRIPT, (), BUN, "https://bun.sh", "", _bun_project),
    Language(*JAVASCRIPT, (), _words("node {file}"), "https://nodejs.org", ""),
    Language(*TYPESCRIPT, (), _words("tsx {file}"), "`npm install -g tsx`", ""),
    Language(
        *TYPESCRIPT,
        ("node", "-e", STRIPS_TYPES),
        _words("node {flags} {file}"),
        "https://nodejs.org",
        "",
        _typescript_in_node,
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
    lacking = []
    for row in LANGUAGES:
        if file.suffix in row.suffixes and (project := row.project(row, file, root)):
            toolchain = Toolchain(row, project, shutil.which(row.tool, path=path))
            if toolchain.program or project.needs_this_tool:
                return toolchain
            lacking.append(toolchain)
    return lacking[0]


def nearest_with(name: str, file: Path, root: Path) -> Path | None:
    folders = (folder for folder in file.parents if folder.is_relative_to(root))
    return next((folder for folder in folders if (folder / name).exists()), None)
