"""A program that parses the source on its standard input, for an aoc whose Python is older.

It writes the tree as a pickle of plain values, in which a node is its class's name and its fields.
"""

import ast
import pickle
import sys


def as_plain_values(value: object) -> object:
    if isinstance(value, ast.AST):
        fields = {name: as_plain_values(field) for name, field in vars(value).items()}
        return type(value).__name__, fields
    return list(map(as_plain_values, value)) if isinstance(value, list) else value


if __name__ == "__main__":
    pickle.dump(as_plain_values(ast.parse(sys.stdin.buffer.read())), sys.stdout.buffer, 4)
