"""Runs heavy, pure functions in other processes, so that they never stall the sockets.

The function must be importable without Django's apps, and must bound its own work: a
timeout frees the caller, not the process.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

import psutil
from django.conf import settings

T = TypeVar("T")

# One process for each queue that does background work, so that neither waits for the other.
BACKGROUND_PROCESSES = 3

stopping = threading.Event()


class SearchFailedError(Exception):
    """The search overran its time, or was interrupted."""


class SearchInterruptedError(SearchFailedError):
    """Its process died, or the server is stopping. The same search may succeed later."""


def urgent(function: Callable[..., T], *args: Any, timeout: float) -> T:
    """For work that a child is waiting on."""
    return _urgent.run(function, args, timeout)


def background(function: Callable[..., T], *args: Any, timeout: float = 300) -> T:
    """For work that gets only the processor time that nothing else wants."""
    return _background.run(function, args, timeout)


def spare(function: Callable[..., T], *args: Any, timeout: float) -> T:
    """For work that no class wants. It has one process, of the lowest priority."""
    return _spare.run(function, args, timeout)


def warm_up() -> None:
    """Starts the urgent processes before the first child has to wait for them."""
    for _ in range(settings.SEARCH_PROCESSES):
        _urgent.executor().submit(os.getpid)


def stop() -> None:
    """Ends the processes at once, as the program exits. Their work is safe to do again."""
    stopping.set()
    for process in multiprocessing.active_children():
        process.kill()


class _Pool:
    def __init__(self, *, yielding: bool, processes: int | None = None) -> None:
        self._processes = processes
        self._yielding = yielding
        self._executor: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def executor(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._executor is None:
                self._executor = ProcessPoolExecutor(
                    self._processes or settings.SEARCH_PROCESSES,
                    # Forking a process that has threads can copy a held lock.
                    mp_context=multiprocessing.get_context("spawn"),
                    initializer=_prepare_process,
                    initargs=(self._yielding,),
                )
            return self._executor

    def run(self, function: Callable[..., T], args: tuple[Any, ...], timeout: float) -> T:
        if not settings.SEARCH_PROCESSES:
            return function(*args)
        if stopping.is_set():  # a process that started now would find its parent gone
            raise SearchInterruptedError
        executor = self.executor()
        try:
            future = executor.submit(function, *args)
        except RuntimeError as error:  # the pool is broken, or Python is shutting down
            self._discard(executor)
            raise SearchInterruptedError from error
        try:
            return future.result(timeout)
        except TimeoutError as error:
            future.cancel()
            raise SearchFailedError from error
        except BrokenProcessPool as error:
            self._discard(executor)
            raise SearchInterruptedError from error

    def _discard(self, executor: ProcessPoolExecutor) -> None:
        with self._lock:
            if self._executor is executor:
                self._executor = None


def _prepare_process(yielding: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if yielding:
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))  # Windows has classes
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


_urgent = _Pool(yielding=False)
_background = _Pool(yielding=True, processes=BACKGROUND_PROCESSES)
_spare = _Pool(yielding=True, processes=1)
