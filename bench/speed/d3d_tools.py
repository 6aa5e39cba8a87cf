"""A Wine for the benchmarks' Direct3D programs."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from .. import paths
from ..process import Command, attempt, run

API = "Direct3D 11"


def native(name: str, *arguments: str | int) -> Command:
    return ["wine", paths.NATIVE / f"native/d3d/{name}.exe", *map(str, arguments)]


@contextmanager
def own_wine() -> Iterator[None]:
    """Programs that are started meanwhile get an empty prefix, which needs no installing."""
    with tempfile.TemporaryDirectory() as prefix:
        variables = {
            "WINEPREFIX": prefix,
            "WINEDEBUG": "-all",
            "WINEBOOTSTRAPMODE": "1",
            "WINEDLLOVERRIDES": "wineboot.exe,winedbg.exe,winemenubuilder.exe,mscoree,mshtml=",
            # Debian's Wine keeps its server's folder there.
            "TMPDIR": prefix,
        }
        try:
            with patch.dict(os.environ, variables):
                yield
        finally:
            attempt(lambda: run(["wineserver", "-k"], variables))
