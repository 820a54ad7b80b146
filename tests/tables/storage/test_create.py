"""Opening a table under a code that the caller chooses."""

import pytest
from django.db import IntegrityError

from tables.models import Player
from tables.rules.seating.commands import Join
from tables.storage import store


def test_a_chosen_code_opens_one_table_however_often_it_is_asked_for(site):
    Player.objects.create(id="ann", name="Ann", colour="sky")
    assert store.create("friends", Join("Ann", "sky"), "ann", "BCDFGH") == "BCDFGH"
    before = site.stored()
    with pytest.raises(IntegrityError):
        store.create("friends", Join("Ann", "sky"), "ann", "BCDFGH")
    assert site.stored() == before
