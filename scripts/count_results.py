"""Sums JUnit reports into one line, and fails unless some test passed and none failed."""

import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    children = {child.tag for child in case}
    if children & {"failure", "error"}:
        return "failed"
    return "skipped" if "skipped" in children else "passed"


def count(report: Path) -> Counter[str]:
    """A suite that left no results counts as one failure, so that it cannot go unnoticed."""
    try:
        # Node leaves a failure's colour codes in its report, and XML allows none.
        root = ElementTree.fromstring(report.read_bytes().replace(b"\x1b", b""))
        outcomes = Counter(outcome(case) for case in root.iter("testcase"))
    except (OSError, ElementTree.ParseError):
        outcomes = Counter()
    if not outcomes:
        print(f"{report} holds no results: that suite did not run.", file=sys.stderr)
        outcomes["failed"] = 1
    return outcomes


def main() -> int:
    total: Counter[str] = Counter()
    for report in sys.argv[1:]:
        total += count(Path(report))
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return 0 if total["passed"] and not total["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
