"""Runs the test suites that this machine has the programs for, and names any it leaves out."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

from harness import browsers, schema
from harness.services import PostgreSQL, postgresql_programs
from scripts import node_packages

PRESENT = {
    "chromium": browsers.chromium(),
    "firefox-esr": shutil.which("firefox-esr") or shutil.which("firefox"),
    "geckodriver": browsers.geckodriver(),
    "webkit2gtk-driver": browsers.mini_browser() and shutil.which("WebKitWebDriver"),
    "xvfb": shutil.which("Xvfb"),
    "npm": shutil.which("npm"),
    "postgresql": postgresql_programs(),
    "redis-server": shutil.which("redis-server"),
}


@dataclass(frozen=True)
class Suite:
    name: str
    title: str
    arguments: tuple[str, ...]
    needs: tuple[str, ...] = ()
    gives_way: bool = False
    """It only computes, so it takes the time that the suites with deadlines leave."""

    def run(self) -> tuple[bool, str]:
        """Prints its output in one piece. Returns whether it passed, and a line to say so."""
        started = time.monotonic()
        environment = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
        if "npm" in self.needs:
            node_packages.install()
        with ExitStack() as stack:
            if self.name == "postgresql":
                environment["DATABASE_URL"] = stack.enter_context(PostgreSQL(durable=False)).url
            # A file and not a pipe, which a process left behind would keep open.
            log = stack.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
            nice = ["nice"] if self.gives_way and shutil.which("nice") else []
            command = [*nice, sys.executable, "-m", "pytest", "-q"]
            done = subprocess.run(
                [*command, *self.arguments], env=environment, stdout=log, stderr=log
            )
            log.seek(0)
            print(f"\n=== {self.title} ===\n{log.read()}", end="", flush=True)
        verdict = "FAILED" if done.returncode else "passed"
        return (
            not done.returncode,
            f"{verdict}    {self.title} ({time.monotonic() - started:.0f} s)",
        )


# Playwright's event loop breaks async tests, so the browser tests have processes of their own.
NO_BROWSER = ("--ignore=tests/browser", "--ignore=tests/other_browsers", "-p", "no:playwright")
SHARED_OUT = ("-n2", "--dist=worksteal")
SUITES = (
    Suite(
        "sqlite",
        "Tests on SQLite",
        (*NO_BROWSER, *SHARED_OUT, "-m", "not services"),
        gives_way=True,
    ),
    Suite(
        "postgresql",
        "Tests on PostgreSQL",
        (*NO_BROWSER, "-m", "postgresql and not services"),
        ("postgresql",),
        gives_way=True,
    ),
    Suite(
        "services",
        "Tests of several processes on PostgreSQL and Redis",
        (*NO_BROWSER, "-m", "services"),
        ("postgresql", "redis-server"),
    ),
    Suite("browser", "Tests in Chromium", ("tests/browser", *SHARED_OUT), ("chromium", "npm")),
    Suite(
        "other-browsers",
        "Tests in Firefox and WebKit",
        ("tests/other_browsers", "-p", "no:playwright"),
        ("firefox-esr", "geckodriver", "webkit2gtk-driver", "xvfb"),
    ),
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/test", description=__doc__)
    parser.add_argument("--all", action="store_true", help="fail if a suite has to be left out")
    parser.add_argument("--only", action="append", choices=[suite.name for suite in SUITES])
    options = parser.parse_args()

    runnable, left_out = [], []
    for suite in SUITES:
        if options.only and suite.name not in options.only:
            continue
        if missing := " ".join(program for program in suite.needs if not PRESENT[program]):
            left_out.append(
                f"LEFT OUT  {suite.title}. Install {missing}"
                " (.ci/run does so on Debian) and run this again."
            )
        else:
            runnable.append(suite)
    schema.kept()  # this also compiles the packages, which every suite would otherwise do at once
    print("Running side by side:", ", ".join(suite.name for suite in runnable), flush=True)
    with ThreadPoolExecutor(len(SUITES)) as threads:
        results = list(threads.map(Suite.run, runnable))
    print("", *(line for _, line in results), *left_out, sep="\n")
    return not all(passed for passed, _ in results) or (options.all and bool(left_out))


if __name__ == "__main__":
    sys.exit(main())
