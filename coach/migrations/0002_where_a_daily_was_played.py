from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def count_perfect_hands_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """These tallies lack each 24's qualifiers. A missing one is counted when it is next read."""
    tables = apps.get_model("tables.Table").objects.filter(deleting=False)
    tallies = apps.get_model("coach.TableTally").objects.filter(table_id__in=tables.values("id"))
    for tally_id, scores in list(tallies.values_list("id", "scores")):
        if "24" in scores:
            tallies.filter(id=tally_id).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("coach", "0001_initial"),
        ("tables", "0003_revocations_visits_and_rosters"),
    ]

    operations = [
        migrations.RenameField("daily", old_name="begun_in_time", new_name="taken_up_at"),
        migrations.AddField(
            model_name="daily", name="counts_for", field=models.DateField(null=True)
        ),
        migrations.AddField(
            model_name="daily", name="utc_offset", field=models.SmallIntegerField(null=True)
        ),
        migrations.AddField(
            model_name="record", name="accuracy", field=models.PositiveSmallIntegerField(null=True)
        ),
        migrations.AddField(
            model_name="record", name="judged_to", field=models.BigIntegerField(null=True)
        ),
        migrations.RunPython(count_perfect_hands_again, migrations.RunPython.noop),
    ]
