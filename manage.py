#!/usr/bin/env python
"""Midnight's commands. `manage.py serve` runs the site."""

from midnight.command import main

if __name__ == "__main__":
    main()
