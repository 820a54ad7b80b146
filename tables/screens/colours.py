"""The sheet on which a player chooses their dice."""

from collections.abc import Collection

from tables.language.current import per_language
from tables.rules.seating.state import COLOURS
from tables.screens.fragments import Fragment, Screen, fragment, joined, place_for


@per_language()
def picker(mine: str) -> Fragment:
    return fragment("components/colour_picker", swatches=_swatches(mine), at_home=True)


@per_language(1024)
def at_a_table(mine: str, taken: frozenset[str]) -> Screen:
    return {
        "my-dice": _my_dice(),
        "my-colour": fragment("components/colour_picker#my_colour", colour=mine),
        "swatches": _swatches(mine, taken),
    }


def _swatches(mine: str, taken: Collection[str] = ()) -> Fragment:
    swatches = joined([_swatch(colour, colour == mine, colour in taken) for colour in COLOURS])
    return fragment("components/colour_picker#swatches", swatches=swatches, any_taken=bool(taken))


@per_language()
def _swatch(colour: str, mine: bool, taken: bool) -> Fragment:
    return fragment("components/colour_picker#swatch", colour=colour, mine=mine, taken=taken)


# The button and its sheet are constant, so that a new colour does not replace the open sheet.
@per_language()
def _my_dice() -> Fragment:
    return fragment(
        "components/colour_picker#my_dice",
        die=place_for("my-colour"),
        picker=fragment("components/colour_picker", swatches=place_for("swatches")),
    )
