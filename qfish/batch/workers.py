"""Running tasks in order: in this process, on a pool of processes, or on a Dask cluster."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from qfish.game.errors import InputError

T = TypeVar("T")

MOST_JOBS = 61  # what Windows allows


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_JOBS)


@dataclass(frozen=True)
class Workers:
    """Where the work runs. This never changes a result."""

    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.jobs <= MOST_JOBS:
            raise InputError(f"the limit is 1 to {MOST_JOBS} jobs, not {self.jobs}")

    def run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """The results in order. Only a few tasks are taken ahead, so memory stays flat."""
        if self.jobs == 1 and self.scheduler is None:
            yield from (task() for task in tasks)
            return
        running: deque[Future[T]] = deque()
        with _process_pool(self.jobs) if self.scheduler is None else _cluster(self.scheduler) as (executor, width):
            try:
                for task in tasks:
                    with _ctrl_c_deferred():
                        running.append(executor.submit(task))
                    while running and (len(running) > 3 * width or running[0].done()):
                        yield running.popleft().result()
                while running:
                    yield running.popleft().result()
            finally:
                # A worker that is stopped halfway through sending its result would hang the pool.
                wait([future for future in running if not future.cancel()], timeout=1)


@contextmanager
def _process_pool(jobs: int) -> Iterator[tuple[Executor, int]]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context = multiprocessing.get_context("spawn")
    workers_end, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, initializer=_serve_while_open, initargs=(workers_end,))
    try:
        yield pool, jobs
    except BrokenExecutor:
        raise InputError("a worker process died, perhaps for lack of memory") from None
    except BaseException:
        our_end.close()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        our_end.close()
        workers_end.close()


def _serve_while_open(lifeline: Any) -> None:
    """The pipe closes however the parent ends, even by `kill -9`, and takes the worker with it."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Workers that start in here inherit the blocked signal, so Ctrl-C reaches the parent alone."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("a scheduler needs Dask: install qfish with its 'dask' extra") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
        except (KilledWorker, CancelledError, ImportError) as error:
            raise InputError(f"the Dask cluster could not finish the work: {error!r}") from None
