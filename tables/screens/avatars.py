"""The sheet on which a player chooses their avatar."""

from tables.language.current import per_language
from tables.rules.seating.state import AVATARS
from tables.screens.fragments import Fragment, Screen, fragment, place_for


@per_language()
def picker(mine: str, colour: str) -> Fragment:
    return fragment("components/avatar_picker", choices=_choices(mine, colour), at_home=True)


@per_language()
def at_a_table(mine: str, colour: str) -> Screen:
    return {
        "my-avatar": _my_avatar(),
        "my-face": fragment("components/my_face", avatar=mine, colour=colour),
        "avatar-choices": _choices(mine, colour),
    }


@per_language()
def _choices(mine: str, colour: str) -> Fragment:
    return fragment("components/avatar_choices", avatars=AVATARS, mine=mine, colour=colour)


# The button and its sheet are constant, so that a new avatar does not replace the open sheet.
@per_language()
def _my_avatar() -> Fragment:
    return fragment(
        "components/avatar_picker#my_avatar",
        face=place_for("my-face"),
        picker=fragment("components/avatar_picker", choices=place_for("avatar-choices")),
    )
