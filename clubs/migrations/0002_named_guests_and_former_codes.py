from datetime import UTC
from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def list_the_previous_code(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    clubs: Any = apps.get_model("clubs.Club").objects  # As it was then, and not as mypy sees it.
    for club in clubs.exclude(previous_code=""):
        club.former_codes = [club.previous_code]
        club.save(update_fields=["former_codes"])


def note_who_named_them(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The member who added the game, or else the seat's owner, unless its table was pruned."""
    placings, seats = (apps.get_model(it).objects for it in ("clubs.Placing", "tables.Seat"))
    guests = placings.filter(person__key__startswith="guest:")
    rows = guests.values_list("id", "game__added_by__player", "game__table", "seat")
    for placing, added_by, table, seat in rows:
        owner = seats.filter(table=table, number=seat).values_list("player", flat=True).first()
        placings.filter(id=placing).update(named_by=added_by or owner)


def keep_the_next_night(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    clubs: Any = apps.get_model("clubs.Club").objects
    for club in clubs.exclude(next_night=None):
        club.nights = {"first": club.next_night.astimezone(UTC).replace(tzinfo=None).isoformat()}
        club.save(update_fields=["nights"])


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("tables", "0003_revocations_visits_and_rosters"),
    ]

    operations = [
        migrations.AddField(
            model_name="club", name="former_codes", field=models.JSONField(default=list)
        ),
        migrations.RunPython(list_the_previous_code, migrations.RunPython.noop),
        migrations.RemoveField(model_name="club", name="previous_code"),
        migrations.AddField(model_name="club", name="nights", field=models.JSONField(default=dict)),
        migrations.RunPython(keep_the_next_night, migrations.RunPython.noop),
        migrations.RemoveField(model_name="club", name="next_night"),
        migrations.AddField(
            model_name="clubtable",
            name="opened_at",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="placing",
            name="named_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tables.player",
            ),
        ),
        migrations.RunPython(note_who_named_them, migrations.RunPython.noop),
    ]
