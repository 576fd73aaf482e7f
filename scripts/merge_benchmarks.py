"""Merges the tables of several runs of `make bench` into one, with the median and the range of each figure.

Usage: merge_benchmarks.py FILE...
"""

import re
import sys
from pathlib import Path
from statistics import median_low

NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?=\D*$)")


def rows(path: Path) -> list[list[str]]:
    lines = [line for line in path.read_text().splitlines() if line.startswith("| ")]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def merged(cells: tuple[str, ...], with_range: bool) -> str:
    """The cell whose last number is the median."""
    by_number = {float(found[0]): (found[0], cell) for cell in cells if (found := NUMBER.search(cell))}
    if len(by_number) < 2:
        return cells[0]
    middle = median_low(float(found[0]) for cell in cells if (found := NUMBER.search(cell)))
    low, high = by_number[min(by_number)][0], by_number[max(by_number)][0]
    return by_number[middle][1] + (f" ({low} to {high})" if with_range else "")


def verdict(cells: tuple[str, ...]) -> str:
    return cells[0] if len(set(cells)) == 1 else f"in {cells.count('yes')} of {len(cells)} runs"


def main() -> None:
    header, *body = zip(*(rows(Path(name)) for name in sys.argv[1:]), strict=True)
    print("| " + " | ".join(header[0]) + " |\n" + "|---" * len(header[0]) + "|")
    for runs in body:
        figure, ours, peer, result, target, holds = zip(*runs)
        cells = [figure[0], merged(ours, True), merged(peer, False), merged(result, True), target[0], verdict(holds)]
        print("| " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
