"""Days in other languages, each with its real toolchain. On the input, they give 60 and 6000."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from aoc.programs.languages.table import BY_NAME, toolchain_for
from support.scripts import SCRIPTS, files
from support.user import PEBBLE_EXAMPLES, posix_only

# Read on import, since each test has a home of its own, in which rustup finds no toolchain.
RUSTUP_HOME = os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup"))
GOCACHE = os.environ.get("GOCACHE", str(Path.home() / ".cache" / "go-build"))
NEW_TOOLS = os.environ.get("AOC_TEST_NEW_TOOLS")
INPUT = "10\n20\n30\n"
TOOLS = {"rust": "rustc", "go": "go", "c": "gcc", "cpp": "g++", "java": "javac"}
TOOLS |= {"javascript": "node", "typescript": "tsx", "cargo": "cargo", "cargo_bins": "cargo"}
JS_SUM = "const sum = f => eval(require('fs').readFileSync(f, 'utf8').trim().replace(/\\s/g, '+'))"
# For each template, its first unsolved line and an answer in its place.
SOLVED = {
    "rust": ("    None", "    Some(_text.len() as i64)"),
    "go": ("return nil", "return len(text)"),
    "c": ("return UNSOLVED", "return __builtin_strlen(text)"),
    "cpp": ("return {}", "return text.size()"),
    "java": ("return null", "return text.length()"),
    "javascript": ("return undefined", "return text.length"),
    "typescript": ("return undefined", "return text.length"),
}


@pytest.fixture
def needs(user):
    def check(name):
        if not shutil.which(tool := TOOLS.get(name, name)):
            pytest.skip(f"there is no {tool} here")
        user.env |= {"RUSTUP_HOME": RUSTUP_HOME, "GOCACHE": GOCACHE, "GOTOOLCHAIN": "local"}

    return check


def entries(user):
    return tomllib.loads(user.read("pyproject.toml"))["tool"]["aoc"].get("solutions", [])


@pytest.mark.toolchain
@pytest.mark.parametrize("layout", sorted(path.name for path in SCRIPTS.glob("languages/*")))
def test_init_is_all_that_a_day_needs(user, site, needs, layout):
    needs(layout)
    shutil.copytree(SCRIPTS / "languages" / layout, user.root, dirs_exist_ok=True)
    user.write("days/day01.toml", PEBBLE_EXAMPLES)
    assert "1 day in" in user.aoc("init").out
    site.solve_in_browser(1, 1)
    user.aoc("fetch", 1)
    before = files(user.root)
    assert user.aoc("test", 1, "--json").column("answer") == ["9", "24"]
    user.aoc("submit", 1)
    assert site.posts == [(2, "6000")]
    after = files(user.root)
    created_input = user.read("inputs/2023/01.txt").encode()
    added = {
        name for name in after.keys() - before.keys() if after[name] not in (None, created_input)
    }
    assert {Path(name).name for name in added} <= {"Cargo.lock", "01.answers.json"}


@pytest.mark.toolchain
@pytest.mark.parametrize("name", BY_NAME)
def test_a_new_day_in_a_language_runs_beside_the_python_one(user, needs, name):
    needs(name)
    user.day("def part1(text): return len(text) + 1", None, input=INPUT)
    assert "Added an entry" in user.aoc("new", 1, "--impl", name).out
    file = f"days/day01{BY_NAME[name].suffixes[0]}"
    user.write(file, user.read(file).replace(*SOLVED[name], 1))
    assert "Kept" in user.aoc("new", 1, "--impl", name).out
    assert entries(user) == [{"files": file.replace("01", "{day}"), "name": name}]
    assert user.aoc("run", 1, "--impl", name, "--json").column("answer") == ["9", None]


@pytest.mark.toolchain
def test_compare_and_bench_say_what_an_empty_program_costs(user, needs):
    needs("javascript")
    shutil.copytree(SCRIPTS / "languages/javascript", user.root, dirs_exist_ok=True)
    user.write("day01/input.txt", INPUT)
    user.write("days/day01.toml", PEBBLE_EXAMPLES)
    user.aoc("init")
    assert "an empty program takes" in user.aoc("compare", 1, "--budget", 0.01).out
    [empty] = user.aoc("bench", "--budget", 0.01, "--json").json["empty_programs"]
    assert empty["language"] == "JavaScript"
    assert empty["seconds"] > 0


@pytest.mark.toolchain
@pytest.mark.parametrize("members", ["day01", "day*", "*"])
def test_in_a_repository_of_one_language_new_follows_it(user, needs, members):
    needs("cargo")
    shutil.copytree(SCRIPTS / "languages/cargo", user.root, dirs_exist_ok=True)
    user.write("Cargo.toml", f'[workspace]\nmembers = ["{members}"]\nresolver = "2"')
    own = 'fn main() { std::io::stdin().lines().count(); println!("Part 1: ${day}${year}"); }'
    user.write("days/_template.rs", own)
    user.write("inputs/2023/02.txt", INPUT)
    user.aoc("init")
    assert "day02/src/main.rs" in user.aoc("new", 2).out
    assert user.aoc("run", 2, "--part", 1, "--json").column("answer") == ["22023"]


@posix_only
def test_a_missing_toolchain_is_named_and_stops_only_its_days(user, tmp_path):
    user.day(input=INPUT)
    for day in (1, 2):
        user.write(f"go/day0{day}/main.go", "package main\nfunc main() {}")
    user.write("inputs/2023/02.txt", INPUT)
    user.env["PATH"] = str(tmp_path)
    assert "Go needs `go`, which is not installed" in user.aoc("init").out
    assert "go.dev" in user.aoc("test", 1).text
    outcome = user.aoc("run", "all", "--json", expect=1)
    assert outcome.column("status") == ["ok", "ok", "error", "error"]
    assert "Go needs `go`" in outcome.column("error")[2]


@pytest.mark.toolchain
@pytest.mark.quick
@pytest.mark.parametrize(
    ("source", "status", "is_doubted"),
    [
        ("console.log('Part 1:', sum(true ? 'test.txt' : 'input.txt'))", "skipped", False),
        ("console.log(sum('test.txt'))\nconsole.log(sum('input.txt'))", "ok", True),
        ("console.log('Part 1:', sum('input.txt')); null.a", "ok", True),
    ],
    ids=["a sample", "a sample too", "a crash"],
)
def test_a_program_that_passes_its_input_by_or_crashes_has_no_certain_answer(
    user, needs, source, status, is_doubted
):
    needs("javascript")
    user.write("day01/solve.js", f"{JS_SUM}\n{source}")
    user.write("day01/test.txt", "2\n3")
    user.write("day01/input.txt", INPUT)
    user.aoc("init")
    [result] = user.aoc("run", 1, "--part", 1, "--json", expect=None).json["results"]
    assert (result["status"], bool(result["doubt"])) == (status, is_doubted)


@pytest.mark.toolchain
def test_a_second_input_file_is_a_doubt(user, needs):
    needs("javascript")
    prints = "console.log('Part 1:', sum('input1.txt'), '\\nPart 2:', 2 * sum('input2.txt'))"
    user.write("day01/solve.js", f"{JS_SUM}\n{prints}")
    user.write("day01/input1.txt", INPUT)
    user.write("day01/input2.txt", INPUT)
    user.aoc("init")
    outcome = user.aoc("run", 1, "--input", "-", "--json", stdin="2\n3")
    assert "may also read input2.txt" in outcome.column("doubt")[1]


@pytest.mark.toolchain
def test_on_day_2_neither_input2_nor_an_output_is_taken_for_the_input(user, needs):
    needs("javascript")
    prints = "console.log('Part 1:', sum(false ? 'input2.txt' : 'input.txt'))"
    writes = "require('fs').writeFileSync('day02_grid.txt', '#')"
    user.write("day02/solve.js", f"{JS_SUM}\n{prints}\n{writes}")
    user.write("day02/input.txt", INPUT)
    user.write("inputs/2023/02.txt", INPUT)
    user.write("day02/input2.txt", "2\n3")
    user.aoc("init")
    assert user.aoc("run", 2, "-p", 1, "--json").column("answer", "doubt") == [("60", None)]
    (user.root / "day02/input2.txt").unlink()
    friends = user.aoc("run", 2, "-p", 1, "--input", "-", "--json", stdin="7")
    assert friends.column("answer", "doubt") == [("7", None)]


@pytest.mark.toolchain
def test_the_input_setting_may_be_a_path_from_the_programs_folder(user, needs):
    needs("javascript")
    prints = "console.log('Part 1:', sum(__dirname + (false ? '/test.txt' : '/input.txt')))"
    user.write("day01/solve.js", f"{JS_SUM}\n{prints}")
    user.write("day01/input.txt", INPUT)
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "day{day}/solve.js"\n')
    run = ("run", 1, "-p", 1, "--input", "-")
    assert "name the file with `input`" in user.aoc(*run, stdin="7", expect=1).err
    user.extend("pyproject.toml", 'input = "input.txt"\n')
    assert user.aoc(*run, "--json", stdin="7").column("answer", "status") == [("7", "ok")]


def test_a_helpers_own_helpers_are_built_too(tmp_path):
    sources = {"day.c": '#include "lib/io.h"', "lib/io.c": '#include "io.h"\n#include "sum.h"'}
    (tmp_path / "lib").mkdir()
    for name, source in {**sources, "lib/sum.c": '#include "io.h"'}.items():
        (tmp_path / name).write_text(source)
    helpers = toolchain_for(tmp_path / "day.c", tmp_path).project.helpers
    assert [path.name for path in helpers] == ["io.c", "sum.c"]


@pytest.mark.toolchain
def test_an_example_changes_no_file_that_a_program_writes_unseen(user, needs):
    needs("javascript")
    before = {"../answers.txt": "60", "aoc_cache/01.txt": "60", "frames/last.ppm": "x" * 2**21}
    writes = f"for (const f of {[*before]}) require('fs').writeFileSync(f, '9')"
    user.write("day01/solve.js", f"{JS_SUM}\n{writes}\nconsole.log('Part 1:', sum(0))")
    user.write("days/day01.toml", PEBBLE_EXAMPLES)
    user.extend("pyproject.toml", "[[tool.aoc.solutions]]\nfiles = 'day{day}/solve.js'")
    user.extend("pyproject.toml", "run = 'node {file}'")
    for name, text in before.items():
        user.write(name, text)
    assert user.aoc("test", 1, "--part", 1, "--json").column("answer") == ["9"]
    assert [name for name, text in before.items() if user.read(name) != text] == []


@pytest.mark.toolchain
def test_a_java_day_is_built_from_the_sources_of_all_that_it_leads_to(user, needs):
    needs("java")
    main = 'public static void main(String[] a) { System.out.println("Part 1: " + Day07.run()); }'
    reads = "new java.util.Scanner(System.in).nextInt()"
    user.write("Day09.java", f"class Day09 {{ {main} }}")
    user.write("Day07.java", f"class Day07 {{ static int run() {{ return Day05.of({reads}); }} }}")
    user.write("Day05.java", "class Day05 { static int of(int n) { return n; } }")
    user.write("inputs/2023/09.txt", INPUT)
    user.extend("pyproject.toml", "[[tool.aoc.solutions]]\nfiles = 'Day{day}.java'")
    subprocess.run(["javac", "Day09.java"], cwd=user.root, check=True)
    assert user.aoc("run", 9, "--part", 1, "--json").column("answer") == ["10"]
    user.write("Day05.java", user.read("Day05.java").replace("return n", "return 2 * n"))
    assert user.aoc("run", 9, "--part", 1, "--json").column("answer") == ["20"]


@pytest.mark.toolchain
def test_an_absolute_input_path_serves_the_users_own_run_and_no_other(user, needs):
    needs("javascript")
    path = user.write("day01/input.txt", INPUT).as_posix()
    user.write(
        "day01/solve.js", f"console.log('Part 1:', require('fs').readFileSync('{path}').length)"
    )
    user.write("days/day01.toml", PEBBLE_EXAMPLES)
    user.aoc("init")
    assert user.aoc("run", 1, "--part", 1, "--json").column("status", "answer") == [("ok", "9")]
    assert user.aoc("test", 1, "--part", 1, "--json", expect=1).column("status") == ["skipped"]


@pytest.mark.toolchain
def test_a_helper_may_be_what_opens_the_repositorys_input(user, needs):
    needs("javascript")
    user.write("src/util.js", f"{JS_SUM}\nexports.total = day => sum(`data/day${{day}}.txt`)")
    user.write("data/day1.txt", INPUT)
    files = {"src/day01.js": "console.log('Part 1:', require('./util').total(1))"}
    assert part_1_of(user, files, "src/day{day}.js") == ["9", "60"]


def part_1_of(user, files, pattern):
    """The answers of a day in these files, on the example and on the input."""
    for name, text in files.items():
        user.write(name, text)
    user.write("days/day01.toml", PEBBLE_EXAMPLES.replace("part2 = 24", ""))
    user.write("inputs/2023/01.txt", INPUT)
    user.aoc("init")
    assert [entry["files"] for entry in entries(user)] == [pattern]
    return [user.aoc(name, 1, "-p", 1, "--json").column("answer")[0] for name in ("test", "run")]


@pytest.fixture
def new_tools(user):
    """Bun, Java 25 and Node 24 come first on PATH, and there is no tsx."""
    if not NEW_TOOLS:
        pytest.skip("needs AOC_TEST_NEW_TOOLS")
    user.env["PATH"] = os.pathsep.join([NEW_TOOLS, os.defpath])
    if shutil.which("tsx", path=user.env["PATH"]):
        pytest.skip("tsx would be preferred")


@pytest.mark.toolchain
def test_a_cargo_example_for_another_target_finds_its_manifests_folder(user, needs):
    needs("cargo")
    host = subprocess.check_output(["rustc", "-vV"], env=user.env, text=True).split("host: ")[1]
    source = """
        fn main() {
            let folder = std::env::var("CARGO_MANIFEST_DIR").unwrap();
            let path = std::path::Path::new(&folder).join("data/day01.txt");
            let text = std::fs::read_to_string(path).unwrap();
            println!("Part 1: {}", mine::sum(&text));
        }
    """
    files = {
        "Cargo.toml": '[package]\nname = "mine"\nversion = "0.1.0"\nedition = "2021"',
        ".cargo/config.toml": f'[build]\ntarget = "{host.split()[0]}"',
        "src/lib.rs": "pub fn sum(t: &str) -> u32 { t.lines().flat_map(str::parse::<u32>).sum() }",
        "examples/day01.rs": source,
    }
    assert part_1_of(user, files, "examples/day{day}.rs") == ["9", "60"]


@pytest.mark.toolchain
def test_cpp_has_the_gnu_extensions(user, needs):
    needs("cpp")
    source = """
        #include <cstdio>
        #include <cstdlib>
        int main() {
            __int128 sum = 0;
            for (int n; scanf("%d", &n) == 1;) sum -= n;
            printf("Part 1: %d\\n", (int) std::abs(sum));
        }
    """
    assert part_1_of(user, {"day01.cpp": source}, "day{day}.cpp") == ["9", "60"]


JAVA_SUM = """
    var scanner = new java.util.Scanner(System.in);
    System.out.println("Part 1: " + (scanner.nextInt() + scanner.nextInt() + scanner.nextInt()));
"""


@pytest.mark.toolchain
def test_a_java_file_that_only_java_itself_takes_is_told_the_setting(user, needs):
    needs("java")
    source = f"public class Main {{ public static void main(String[] a) {{ {JAVA_SUM} }} }}"
    user.write("day01.java", source)
    user.write("inputs/2023/01.txt", INPUT)
    user.aoc("init")
    assert 'run = "java {file}"' in user.aoc("run", 1, expect=1).err
    user.extend("pyproject.toml", 'run = "java {file}"')
    assert user.aoc("run", 1, "-p", 1, "--json").column("answer") == ["60"]


@pytest.mark.toolchain
def test_a_compact_java_source_file(user, new_tools):
    source = f"record Jar(int pebbles) {{}}\nvoid main() {{ {JAVA_SUM} }}"
    assert part_1_of(user, {"Day01.java": source}, "Day{day}.java") == ["9", "60"]


@pytest.mark.toolchain
@pytest.mark.parametrize(
    "reading",
    [
        "import fs from 'fs'\nconst text = fs.readFileSync(0, 'utf8')",
        "const text = await Bun.stdin.text()",
    ],
    ids=["node", "bun"],
)
def test_typescript_has_enums_under_node_and_under_bun(user, new_tools, reading):
    source = f"{reading}\nenum Part {{ One = 1 }}\n"
    source += "console.log(`Part ${Part.One}:`, text.split('\\n').reduce((a, b) => a + +b, 0))"
    assert part_1_of(user, {"day01.mts": source}, "day{day}.mts") == ["9", "60"]
