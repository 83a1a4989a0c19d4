"""Loaded, through PYTHONPATH, by every Python that a solution starts."""

import os
import sys


def _set_up():  # type: () -> None
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)  # Load the sitecustomize, if any, that this file hides.
    except ImportError:
        sys.modules[__name__] = this
    boot = {"__name__": "boot", "__file__": os.path.join(os.path.dirname(here), "boot.py")}
    with open(boot["__file__"]) as source:
        exec(source.read(), boot)
    if sys.version_info >= boot["OLDEST"] and "_AOC_ORDER" in os.environ:  # type: ignore[operator]
        boot["load"]("job_process").enter_as_descendant()  # type: ignore[operator]


_set_up()
