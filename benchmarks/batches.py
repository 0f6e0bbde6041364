"""Generating and checking packs: puzzles a second and peak memory, by size, cores and back end."""

import argparse
import hashlib
import sys
import tempfile
from itertools import product
from pathlib import Path

from benchmarks.timing import timed
from qfish.verifier.back_ends import SOLVERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--solvers", nargs="+", default=SOLVERS)
    options = parser.parse_args()
    print("| Puzzles | Back end | Cores | Generated a second | Peak MB | Checked a second | Peak MB |")
    print("|--:|---|--:|--:|--:|--:|--:|")
    digests: dict[int, str] = {}
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder, "pack.jsonl")
        for size, solver, jobs in product(options.sizes, options.solvers, (1, 2)):
            shared = ("--jobs", jobs, "--solver", solver)
            making = timed("generate", "-n", size, "--seed", "benchmark", "-o", pack, "--force", *shared)
            checking = timed("check", pack, "--expect", size, *shared)
            with pack.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            if digests.setdefault(size, digest) != digest:
                sys.exit(f"{solver} with {jobs} jobs made other bytes")
            figures = (f"{size / run.seconds:,.0f} | {run.peak_megabytes:.0f}" for run in (making, checking))
            print(f"| {size:,} | {solver} | {jobs} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
