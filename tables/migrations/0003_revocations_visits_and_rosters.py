import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_formats_and_leases"),
    ]

    operations = [
        migrations.CreateModel(
            name="Revocation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=32)),
                ("subject", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="device",
            name="added_by",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.AddField(
            model_name="devicelink",
            name="made_by",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.AddField(
            model_name="player",
            name="visited_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="connection",
            name="device",
            field=models.CharField(max_length=32),
        ),
        migrations.AlterField(
            model_name="connection",
            name="process",
            field=models.CharField(db_index=True, max_length=16),
        ),
        migrations.AlterField(
            model_name="event",
            name="format",
            field=models.PositiveSmallIntegerField(),
        ),
        migrations.AlterField(
            model_name="player",
            name="avatar",
            field=models.CharField(default="", max_length=16),
        ),
        migrations.AlterField(
            model_name="table",
            name="deleting",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Roster",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("hash", models.CharField(max_length=32)),
                ("data", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="table",
            name="held_for",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="roster_hash",
            field=models.CharField(db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="uptime",
            name="held_until",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                fields=["table", "kind", "version", "position"], name="events_by_kind"
            ),
        ),
    ]
