"""Scores the example extractor on a folder of saved puzzle pages.

    python benchmarks/extractor.py FOLDER... [--inputs FOLDER] [--misses] [--rules]

Each folder holds `YYYY-DD.html` pages and an `examples.json` that gives each page's right examples:
{"2020-02": [{"input": "...", "part1": "2", "part2": "1"}, ...]}, with any `params` as a table.
No table of puzzles is consulted.
`--inputs` holds real inputs, as `YYYY-DD.txt`, which the extractor has whenever a day is fetched.
`--rules` switches off one rule at a time. A rule wins what is right only with it, and loses what is
right only without it: a part's first example, or the absence of a wrong one.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from aocd.examples import Page
from aocd_example_parser import simple

from aoc.basics.text_files import read_input
from aoc.examples.guess import rules, stated
from aoc.site.pages import soup_of

TABLES = (
    rules.NEW_EXAMPLE_RULES,
    rules.BLOCK_RULES,
    rules.SENTENCE_RULES,
    rules.LIST_RULES,
    stated.ANSWER_RULES,
)
FIRST_EXAMPLE = {
    1: "part 1: the first example, input and answer",
    2: "part 2: the first example written is in the key",
}


def pairs(examples, part):
    key = f"part{part}"
    return [(e["input"].strip("\n"), str(e[key])) for e in examples if e.get(key) is not None]


def guessed_pairs(articles, part, real_input):
    examples = rules.guess_examples(articles, real_input)
    return [(e.text, e.expected[part]) for e in examples if e.covers(part)]


def aocds_guess(html):
    soup = soup_of(html)
    for article in soup.select("article")[1:]:
        article.decompose()
    return [(e.input_data.strip("\n"), e.answer_a) for e in simple(Page.from_raw(str(soup)), [])]


def read_pages(folders, inputs):
    for folder in folders:
        truths = json.loads((folder / "examples.json").read_text(encoding="utf-8"))
        for name, examples in sorted(truths.items()):
            html = (folder / f"{name}.html").read_text(encoding="utf-8")
            path = inputs and inputs / f"{name}.txt"
            real_input = read_input(path) if path and path.exists() else None
            yield name, html, soup_of(html).select("article"), real_input, examples


def marks(pages):
    """The page, the measure, what was judged, and whether it is right."""
    for name, _, articles, real_input, examples in pages:
        for part in (1, 2)[: len(articles)]:
            if truth := pairs(examples, part):
                guesses = guessed_pairs(articles[:part], part, real_input)
                wanted = truth[:1] if part == 1 else truth
                yield name, FIRST_EXAMPLE[part], None, bool(guesses) and guesses[0] in wanted
                for guess in guesses:
                    yield (
                        name,
                        f"part {part}: examples written that are in the key",
                        guess,
                        guess in truth,
                    )


def parameter_marks(pages):
    """A suggested value is right if the key gives it for that very example, under any name."""
    for name, _, articles, real_input, examples in pages:
        guesses = rules.guess_examples(articles, real_input)
        if any(example.get("params") for example in examples):
            is_noticed = any(guess.maybe_params for guess in guesses)
            yield name, "parameters: pages with some that get a suggestion", None, is_noticed
        for guess in guesses:
            same = [e for e in examples if e["input"].strip("\n") == guess.text]
            values = [value for e in same for value in (e.get("params") or {}).values()]
            for parameter, size in guess.maybe_params.items():
                measure = "parameters: suggested values that are in the key"
                yield name, measure, parameter, size.in_example in values


def aocds_marks(pages):
    for name, html, _, _, examples in pages:
        if truth := pairs(examples, 1):
            yield (
                name,
                "part 1: the same, by aocd's own guess",
                None,
                aocds_guess(html)[:1] == truth[:1],
            )


def faults(pages):
    return {(name, measure, what) for name, measure, what, is_right in marks(pages) if not is_right}


def score_rules(pages):
    usual = faults(pages)
    print(f"\n{'rule':36} wins  losses")
    for table in TABLES:
        for at, row in enumerate(table.copy()):
            del table[at]
            without = faults(pages)
            table.insert(at, row)
            rule = row[0] if isinstance(row, tuple) else row
            print(f"{rule.__name__:36} {len(without - usual):4}  {len(usual - without):6}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--inputs", type=Path, help="a folder of real inputs")
    parser.add_argument("--misses", action="store_true", help="list the pages that were missed")
    parser.add_argument("--rules", action="store_true", help="count each rule's wins and losses")
    arguments = parser.parse_args()
    pages = list(read_pages(arguments.folders, arguments.inputs))
    right, asked = Counter(), Counter()
    for name, measure, _, is_right in (*marks(pages), *parameter_marks(pages), *aocds_marks(pages)):
        asked[measure] += 1
        right[measure] += is_right
        if arguments.misses and not is_right and "aocd" not in measure:
            print(f"{name}: missed {measure}")
    for measure in sorted(asked):
        share = right[measure] / asked[measure]
        print(f"{measure:50} {right[measure]:3} of {asked[measure]:3}  {share:.0%}")
    if arguments.rules:
        score_rules(pages)


if __name__ == "__main__":
    main()
