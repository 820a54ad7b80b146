"""The `midnight` command, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from midnight import __version__, environment


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        sys.stdout.write(f"Midnight {__version__}\n")
        return
    try:
        environment.read(os.environ)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "midnight.settings")
    execute_from_command_line(sys.argv)
