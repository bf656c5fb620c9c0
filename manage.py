#!/usr/bin/env python
"""The `sumtiles` command, under the name that Django developers look for."""

from classroom.site.cli import main

if __name__ == "__main__":
    main()
