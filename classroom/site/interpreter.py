"""Python's settings for a process whose threads each do a little work, while a child waits."""

import ctypes
import gc
import os
import platform
import sys
import threading

from django.urls import get_resolver

from classroom.site import celery

LAST_SECONDS = 3
M_ARENA_MAX = -8  # from glibc's malloc.h
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def tune() -> None:
    # These load on first use, which would otherwise fall on somebody's move.
    get_resolver().reverse_dict  # noqa: B018 (loads every view)
    celery.app.finalize()
    # A full collection stops every thread. Leave out all that was loaded, and collect less often.
    gc.collect()
    gc.freeze()
    # Closed sockets are old garbage, which at the usual 10 and 10 would pile up for half an hour.
    gc.set_threshold(20_000, 2, 2)
    # Each query gives up the interpreter, and by default a busy thread then keeps it for 5 ms.
    sys.setswitchinterval(0.001)
    if _GLIBC:
        # Threads take turns anyway, and a heap for each would keep its own free space.
        _GLIBC.mallopt(M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    """glibc would keep the most that it has ever held, long after a crowd has signed in."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def exit_soon(status: int = 0) -> None:
    """Ends the process if it is still here in a few seconds.

    Python waits for every pool's threads, and one may be waiting for the database. What it has
    not committed was never acknowledged.
    """
    timer = threading.Timer(LAST_SECONDS, os._exit, [status])
    timer.daemon = True
    timer.start()
