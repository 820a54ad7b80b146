import pytest

from tables.rules.hand import Hand, Variant
from tables.screens.hands import slots
from tests.tables.rules.harness import faces


def tray(keeps, variant=Variant.ONE_FOUR):
    return slots(Hand(variant, tuple(map(faces, keeps.split()))))


def drawn(tray):
    return "".join(f"({slot.face})" if slot.spare else str(slot.face or "_") for slot in tray)


@pytest.mark.parametrize(
    ("keeps", "expected"),
    [
        ("6", "__6___"),
        ("64", "_46___"),
        ("6 1 14", "1461__"),
        ("66 55 3", "(3)_6655"),
        ("66 55 3 1", "1(3)6655"),
        ("6655 2 3", "(2)(3)6655"),
    ],
)
def test_dice_lie_in_the_tray_in_the_order_kept_with_the_qualifiers_in_their_sockets(
    keeps, expected
):
    assert drawn(tray(keeps)) == expected


def test_a_variant_has_its_own_sockets():
    assert drawn(tray("12", Variant.TWO_FOUR)) == "2_1___"


def test_only_the_latest_keep_slides_in():
    assert [slot.face for slot in tray("16 45") if slot.just_kept] == [4, 5]
