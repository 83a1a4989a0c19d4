"""What runs in the user's interpreter: CPython or PyPy from 3.9, with nothing of ours installed.

So this package needs only the standard library, and imports only itself. It reports facts; answer
rules and every sentence belong to `aoc.runner`.
"""
