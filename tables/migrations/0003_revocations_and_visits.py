import uuid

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
    ]
