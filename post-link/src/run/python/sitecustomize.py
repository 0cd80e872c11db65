"""Python runs this as it starts under `device-post-link run`."""

import importlib.machinery
import importlib.util
import os
import sys

import _devsan_pools


def _run_the_hidden_one() -> None:
    """Runs the `sitecustomize` that this one is in front of."""
    here = os.path.dirname(os.path.abspath(__file__))
    others = [folder for folder in sys.path if os.path.abspath(folder) != here]
    spec = importlib.machinery.PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        sys.modules[__name__] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


_devsan_pools.watch_imports()
_run_the_hidden_one()
