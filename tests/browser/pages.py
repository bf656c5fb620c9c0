"""Checks that any page can be put through."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
TABLET = {"width": 768, "height": 1024}
PHONE = {"width": 360, "height": 740}
SHORT_PHONE = {"width": 360, "height": 640}

# Generous, because a slow machine is no fault of the page.
expect.set_options(timeout=20_000)


def watch_for_faults(page, faults):
    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", on_console)


def check_page(page, name):
    """Fails on anything that axe finds, and on a page wider than its screen.

    With SCREENSHOTS set to a folder, it also saves a picture of the page there.
    """
    page.wait_for_load_state()
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    options = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
    # Preloading fetches style sheets by script, which only axe's experimental rules need.
    axe = Axe("// It is there already.") if page.evaluate("'axe' in window") else Axe()
    results = axe.run(page, options={**options, "preload": False, "reporter": "no-passes"})
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")
