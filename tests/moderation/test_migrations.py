"""What the migrations do to rows that are stored already."""

import pytest
from django.core.management import call_command

from moderation.models import Ban
from tables.models import Player


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_stored_ban_takes_its_players_current_name():
    call_command("migrate", "moderation", "0001", verbosity=0)
    Player.objects.create(id="reset", name="Calm Otter")
    Ban.objects.bulk_create(Ban(player=player, name="Rude") for player in ("reset", "forgotten"))
    call_command("migrate", verbosity=0)
    names = dict(Ban.objects.values_list("player", "name"))
    assert names == {"reset": "Calm Otter", "forgotten": "Rude"}
