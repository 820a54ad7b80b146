"""Reports and actions can be about a club, and bans take their players' current names."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import OuterRef, Subquery, TextField
from django.db.models.functions import Coalesce


def copy_names(apps: Apps, schema_editor: object) -> None:
    """A ban that the first release stored may have the name from before a reset."""
    player = apps.get_model("tables", "Player").objects.filter(id=OuterRef("player"))
    bans = apps.get_model("moderation", "Ban").objects
    bans.update(name=Coalesce(Subquery(player.values("name")), "name", output_field=TextField()))


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial"), ("tables", "0001_initial")]

    operations = [
        migrations.AlterModelOptions(
            name="action",
            options={
                "default_permissions": ["view"],
                "permissions": [
                    ("dismiss_report", "Can dismiss a report"),
                    ("unlist_table", "Can unlist a table"),
                    ("close_table", "Can close a table"),
                    ("remove_player", "Can remove a player from a table"),
                    ("reset_name", "Can reset a name"),
                    ("ban_player", "Can ban a player"),
                    ("lift_ban", "Can lift a ban"),
                    ("adjust_wallet", "Can adjust a wallet"),
                    ("refuse_words", "Can refuse words in names"),
                    ("allow_word", "Can allow a refused word again"),
                    ("rename_club", "Can rename a club"),
                    ("remove_club", "Can delete a club"),
                ],
                "verbose_name_plural": "log",
            },
        ),
        migrations.AddField(
            model_name="action",
            name="club",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="report",
            name="club",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="action",
            index=models.Index(fields=["club", "-id"], name="actions_on_clubs"),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(fields=["club", "-id"], name="reports_on_clubs"),
        ),
        migrations.RunPython(copy_names, migrations.RunPython.noop),
    ]
