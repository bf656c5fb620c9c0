"""Each child's socket is an open file, and macOS allows only 256 of those unless asked."""

import sys

if sys.platform != "win32":
    import resource

WANTED = 10_240  # the most that macOS grants


def raise_limit() -> None:
    if sys.platform != "win32":
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = WANTED if most == resource.RLIM_INFINITY else min(WANTED, most)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
