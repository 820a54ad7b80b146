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
        migrations.CreateModel(
            name="PushKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pem", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="connection",
            name="showing",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("device", models.CharField(max_length=32, unique=True)),
                ("label", models.CharField(max_length=48)),
                ("endpoint", models.TextField(unique=True)),
                ("p256dh", models.TextField()),
                ("auth", models.TextField()),
                ("site", models.TextField()),
                ("language", models.CharField(default="en", max_length=16)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to="tables.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SentNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("occasion", models.CharField(max_length=32)),
                ("sent_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "table", "occasion"), name="notice_once"
                    )
                ],
            },
        ),
    ]
