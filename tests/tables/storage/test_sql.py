"""Queries that are built once and run many times."""

from tables.models import Player, sql


def test_a_prepared_query_takes_each_calls_arguments_as_text(db):
    builds = []

    @sql.prepared
    def named(name, but):
        builds.append(name)
        found = Player.objects.filter(name=name, colour="sky").exclude(id=but)
        return found.order_by("id").values_list("id")

    for player, name in [("a", "Ann"), ("b", "Ann"), ("c", "%s' OR 1=1"), ("d", "argument 1")]:
        Player.objects.create(id=player, name=name, colour="sky")
    assert named("Ann", "") == [("a",), ("b",)]
    assert named("Ann", "a") == [("b",)]
    assert named("%s' OR 1=1", "") == [("c",)]
    assert named("argument 1", "Ann") == [("d",)]
    assert len(builds) == 1
