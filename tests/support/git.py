"""Git as a user would run it."""

import subprocess


def git(folder, command, *more):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.invalid"]
    arguments = ["git", *identity, *command.split(), *map(str, more)]
    return subprocess.run(arguments, cwd=folder, check=True, capture_output=True).stdout.decode()


def commit_all(folder):
    for command in ("init -q", "add -A", "commit -qm all"):
        git(folder, command)


def published(folder):
    git(folder, "add -A")
    return set(git(folder, "ls-files -z").split("\0")[:-1])
