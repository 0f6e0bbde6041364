"""A progress bar for terminals."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_A_FRAME = 0.1


@contextmanager
def progress_bar(done: int, total: int, wanted: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the number of newly finished puzzles."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.fields[rate]:,.0f} puzzles/s"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # its thread would only compete with the generator
        redirect_stdout=False,
    )
    task = bar.add_task("", total=total, completed=done, rate=0)
    shown = 0.0

    def advance(count: int) -> None:
        nonlocal shown
        bar.update(task, advance=count, rate=bar.tasks[0].speed or 0)
        if time.monotonic() - shown > _SECONDS_A_FRAME:
            shown = time.monotonic()
            bar.refresh()

    with bar:
        yield advance
