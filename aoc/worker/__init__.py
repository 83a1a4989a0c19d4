"""Runs users' code in child processes. `client` is the way in; `server` is the child."""
