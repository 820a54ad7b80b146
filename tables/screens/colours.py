"""The sheet on which a player chooses their dice."""

from collections.abc import Collection
from functools import cache

from tables.rules.seating.state import COLOURS
from tables.screens.fragments import Fragment, fragment, joined


def picker(mine: str, taken: Collection[str] = ()) -> Fragment:
    swatches = joined([_swatch(colour, colour == mine, colour in taken) for colour in COLOURS])
    return fragment("components/colour_picker", swatches=swatches, any_taken=bool(taken))


@cache
def _swatch(colour: str, mine: bool, taken: bool) -> Fragment:
    return fragment("components/swatch", colour=colour, mine=mine, taken=taken)
