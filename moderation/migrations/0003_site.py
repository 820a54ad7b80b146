"""The site's own words, and the rights to change them."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0002_clubs_and_current_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("operator", models.TextField(blank=True)),
                ("contact", models.TextField(blank=True)),
                ("notice", models.TextField(blank=True)),
                ("notice_until", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name_plural": "site",
                "default_permissions": ["view"],
            },
        ),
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
                    ("post_notice", "Can post a notice"),
                    ("remove_notice", "Can take a notice down"),
                    ("edit_about", "Can edit the About page"),
                ],
                "verbose_name_plural": "log",
            },
        ),
    ]
