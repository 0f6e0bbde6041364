"""Timing the `qfish` command from start to exit. POSIX only."""

import os
import subprocess
import sys
import time
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    peak_megabytes: float  # of the largest process, be it the parent or a worker
    output: str


def timed(*arguments: object, status: int = 0) -> Timing:
    command = [sys.executable, "-m", "qfish", *map(str, arguments)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, ending, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ending)
    seconds = time.perf_counter() - start
    if process.returncode != status:
        sys.exit(f"{' '.join(command)} ended with status {process.returncode}, not {status}")
    return Timing(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output)
