"""Worker processes for all that touches SAT, so that a slow solve cannot starve the server's threads.

An executor cannot stop one task, and a page that solves as you type abandons many.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar, cast

from qfish.batch.process_pool import starting_workers

T = TypeVar("T")

WORKERS = 4
MOST_SECONDS = 120
_SECONDS_IN_LINE = 5
_SECONDS_BETWEEN_LOOKS = 0.1


class UnfinishedError(Exception):
    """The work was given up, which says nothing about the input."""


class Solvers:
    """Starts workers as they are needed. They end with `close`, or with this process however it ends."""

    def __init__(self, workers: int = WORKERS, most_seconds: float = MOST_SECONDS) -> None:
        self._most_seconds = most_seconds
        self._places = threading.Semaphore(workers)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._closed = False

    def run(self, task: Callable[[], T], abandoned: Callable[[], bool] = lambda: False) -> T:
        """What the task returns or raises in a worker. The worker is stopped if nobody waits for it any more."""
        if not self._places.acquire(timeout=_SECONDS_IN_LINE):
            raise UnfinishedError("the server is busy with other puzzles: try again in a moment")
        try:
            result, error = self._in_a_worker(task, abandoned)
        finally:
            self._places.release()
        if error:
            raise error
        return cast("T", result)

    def close(self) -> None:
        """Stops the idle workers. The busy ones are stopped by the threads that wait for them."""
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.pop().stop()

    def _in_a_worker(
        self, task: Callable[[], object], abandoned: Callable[[], bool]
    ) -> tuple[object, Exception | None]:
        with self._lock:
            worker = self._idle.pop() if self._idle else _Worker()
        deadline, outcome = time.monotonic() + self._most_seconds, None
        try:
            worker.pipe.send(task)
            while not worker.pipe.poll(_SECONDS_BETWEEN_LOOKS):
                if self._closed or abandoned():
                    raise UnfinishedError("the work was stopped")
                if time.monotonic() > deadline:
                    cause = f"this takes longer than the site's limit of {self._most_seconds:g} seconds"
                    raise UnfinishedError(f"{cause}; the qfish command has no such limit")
            outcome = cast("tuple[object, Exception | None]", worker.pipe.recv())
        except (EOFError, OSError):
            raise UnfinishedError("a worker process died, perhaps for lack of memory: try again") from None
        finally:
            with self._lock:
                if outcome is None or self._closed:
                    worker.stop()
                else:
                    self._idle.append(worker)
        return outcome


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, its_end = context.Pipe()
        self._process = context.Process(target=_work, args=(its_end,), daemon=True)
        with starting_workers():
            self._process.start()
        its_end.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            try:
                pipe.send((task(), None))
            except Exception as error:
                pipe.send((None, error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
