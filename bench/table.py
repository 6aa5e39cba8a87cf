"""Aligned tables for the terminal."""

import sys
from collections.abc import Sequence

from .process import Failure

Cell = str | Failure


def print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    """A failure is shown as a numbered note under the table, so that its whole text is kept."""
    notes: list[str] = []

    def text(cell: Cell) -> str:
        if isinstance(cell, str):
            return cell
        if str(cell) not in notes:
            notes.append(str(cell))
        return f"failed [{notes.index(str(cell)) + 1}]"

    body = [[text(cell) for cell in row] + [""] * (len(headings) - len(row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(headings, *body)]
    print(f"\n{title}\n")
    for line in [headings, ["-" * width for width in widths], *body]:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths)).rstrip())
    for number, note in enumerate(notes, 1):
        print(f"[{number}] {note}")
    sys.stdout.flush()


def size_text(size: float) -> str:
    return f"{size / 1e6:.2f} MB" if abs(size) >= 1e6 else f"{size / 1e3:.1f} kB"


def time_text(seconds: float) -> str:
    if seconds < 0.01:
        return f"{seconds * 1e3:.2f} ms"
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1e3:.0f} ms"


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
