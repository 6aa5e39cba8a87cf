"""Where the benchmarks find what was built, and where they leave their files."""

import os
import shutil
from pathlib import Path

SOURCE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("BUILD", "build")).resolve()
NATIVE = BUILD / "bench"
DRAWSCOPE = Path(os.environ.get("DRAWSCOPE", BUILD / "stage/bin/drawscope")).resolve()
RESULTS = BUILD / "results"


def empty_folder(name: str) -> Path:
    """A folder under RESULTS that holds nothing from an earlier run."""
    folder = RESULTS / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def preloading(*libraries: str) -> dict[str, str]:
    """The environment that preloads some of NATIVE's libraries. They are given by name and search
    path, since LD_PRELOAD cannot hold a path with a space."""
    if not libraries:
        return {}
    search_path = filter(None, [str(NATIVE), os.environ.get("LD_LIBRARY_PATH")])
    return {
        "LD_LIBRARY_PATH": ":".join(search_path),
        "LD_PRELOAD": ":".join(f"lib{library}.so" for library in libraries),
    }
