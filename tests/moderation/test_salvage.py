"""A table whose snapshot cannot be read is closed, and holds nobody and no chip afterwards."""

import pytest

from dealer.models import Wallet
from midnight.upkeep import forgetting, pruning
from tables import audit
from tables.models import Seat, Table
from tables.modes import MODES
from tables.players import profiles
from tests.moderation.moderator import everything, id_of, table_page


@pytest.fixture(params=[{"snapshot": "{"}, {"snapshot": "{}"}], ids=["not JSON", "no table"])
def close(request, site, mo):
    def break_and_close(tab):
        Table.objects.filter(code=tab.code).update(**request.param)
        assert "Closed table" in mo.do(table_page(tab), "close_table")
        assert site.faults(tab.code) == audit.faults_of_banks() == []
        assert Table.objects.values_list("due_at", "listed").get() == (None, False)

    return break_and_close


@pytest.mark.parametrize("game", MODES)
def test_any_game_is_closed_and_its_page_says_so(crowd, close, game):
    (ann,) = crowd.table("Ann", game)
    close(ann)
    ann.sees("A moderator closed it")
    assert profiles.seats_of(id_of(ann)) == []
    assert pruning.delete_table(ann.code)


def test_the_pot_and_the_nets_are_undone_even_without_the_first_seat(site, crowd, close):
    ann, bob, cy = crowd.between_rounds("Ann Bob Cy")
    site.hang_up(ann)
    forgetting.forget(id_of(ann))
    for tab in bob, cy:
        tab.tap("Ready")
    assert site.state(bob.code).pot == 20
    close(bob)
    cy.sees("A moderator closed it")
    assert not Seat.objects.filter(present=True).exists()
    for path in "/", "/hands/", f"/t/{cy.code}", f"/t/{cy.code}/tv":
        assert cy.browser.get(path).status == 200
    forgetting.forget(id_of(cy))


@pytest.mark.parametrize("game", ["friends", "dealer_table"])
def test_a_table_whose_players_are_all_forgotten_is_closed(site, crowd, close, game):
    (ann,) = crowd.table("Ann", game)
    site.hang_up(ann)
    forgetting.forget(id_of(ann))
    close(ann)
    assert "closed" in crowd.person("Bob").get(f"/t/{ann.code}").text


def test_open_bets_go_back_and_settled_ones_stand(crowd, close):
    ann, bob = crowd.table("Ann Bob", "dealer_table")
    for tab in ann, bob:
        tab.tap("Ready")
    crowd.roll(ann, "146666")
    close(ann)
    wallets = Wallet.objects.order_by("chips").values_list("chips", "staked")
    assert list(wallets) == [(1000, 0), (1075, 0)]
    assert "as a moderator closed the table +50" in bob.browser.get("/dealer/wallet/").text


def test_a_game_that_the_site_does_not_have_is_left_as_it_is(site, crowd, mo):
    (ann,) = crowd.table("Ann")
    site.hang_up(ann)
    Table.objects.update(game="snap")
    before = everything(site)
    assert "does not have" in mo.do(table_page(ann), "close_table")
    assert everything(site) == before
