"""`manage.py add_moderator NAME`: an account in the Moderators group."""

import sys
from getpass import getpass
from typing import Any

from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError, ProgrammingError, transaction

from moderation.rights import GROUP


class Command(BaseCommand):
    help = "Make a moderator's account. Asks for its password, or reads it from standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the name to log in with")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        _make_sure_of_a_database()
        if sys.stdin.isatty():
            password, again = getpass("Password: "), getpass("Password again: ")
        else:
            password = again = sys.stdin.readline().rstrip("\r\n")
        if not password:
            raise CommandError("A moderator needs a password.")
        fields = {"username": name, "password1": password, "password2": again}
        form: UserCreationForm[User] = UserCreationForm(fields)
        if not form.is_valid():
            raise CommandError(next(iter(form.errors.values()))[0])
        with transaction.atomic():
            form.instance.is_staff = True
            form.save().groups.add(Group.objects.get(name=GROUP))
        self.stdout.write(f"{form.instance.username} can now log in at /admin/.")


def _make_sure_of_a_database() -> None:
    """The first moderator may be made before the site has ever been served."""
    try:
        Group.objects.get(name=GROUP)
    except (OperationalError, ProgrammingError, Group.DoesNotExist):
        call_command("migrate", interactive=False, verbosity=0)
