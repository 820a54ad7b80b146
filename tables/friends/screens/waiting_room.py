"""Before a game: the invitation or the list of names, who has come, and the host's settings."""

from tables.friends.rules.commands import SetOptions, Start
from tables.friends.rules.state import FriendsTable
from tables.friends.screens import hosting, leaving, real_dice, settings
from tables.language.current import gettext as _
from tables.rules.game import View
from tables.rules.seating.commands import AddPlayer
from tables.rules.seating.readiness import why_not_start
from tables.rules.seating.state import SEATS, Stage
from tables.screens import controls, frame, terms, words
from tables.screens.fragments import LAYOUT, Screen, fragment
from tables.screens.invitation import Address, invitation
from tables.screens.seats import plate, room

STAGE = Stage.WAITING_ROOM


def screen(view: View[FriendsTable], address: Address) -> Screen:
    seating, me = view.state.seating, view.seat
    plates = tuple(plate(view, seat, STAGE) for seat in seating.seats)
    role = (
        _("You are the host") if view.hosting else _("Private") if seating.private else _("Public")
    )
    all_ready = words.fill(
        _("<b>Everyone is ready.</b> Waiting for <b>you</b> to start.")
        if view.hosting
        else _("<b>Everyone is ready.</b> Waiting for {name} to start."),
        name=words.name(seating.who(seating.host)),
    )
    return {
        LAYOUT: fragment(
            "friends/waiting_room",
            **invitation(address),
            hosting=view.hosting,
            set=SetOptions(),
        ),
        "bar": frame.bar(
            _("Waiting room"), f"{role} · {terms.seats_taken(seating)}", warning=leaving.cost(view)
        ),
        "lesson": settings.lesson(view.state.options),
        "players": room(plates, offers_bot=view.hosting),
        "waiting": controls.text(controls.waiting_for(seating, STAGE, me) or all_ready),
        "clock": controls.ready_clock(seating, me),
    } | (_for_the_host(view.state) if view.hosting else _for_a_non_host(view))


def set_up_one_phone(view: View[FriendsTable]) -> Screen:
    table, seating = view.state, view.state.seating
    entries = hosting.name_fields(table)
    waiting = _("Tap a name to change it.") if seating.seats[1:] else _("Add another player.")
    return {
        LAYOUT: fragment("friends/set_up", places=tuple(entries), set=SetOptions()),
        "bar": frame.bar(
            _("One phone"),
            _("Who is playing? {count} of {most}").format(count=len(entries), most=SEATS),
        ),
        "lesson": settings.lesson(table.options),
        **entries,
        "adding": fragment(
            "friends/adding",
            add=AddPlayer(after=seating.order[-1]),
            full=seating.full,
            bots=table.has_dice,
        ),
        "waiting": controls.text(waiting),
    } | _for_the_host(table)


def _for_the_host(table: FriendsTable) -> Screen:
    start = None if why_not_start(table.seating, STAGE) else Start()
    if back := controls.come_back(table.seating, table.seating.seat(table.seating.host)):
        return settings.regions(table) | {"action": back}
    if start and table.options.real_dice:
        return settings.regions(table) | real_dice.who_starts(table)
    return settings.regions(table) | {"action": controls.main_button(_("Start game"), start)}


def _for_a_non_host(view: View[FriendsTable]) -> Screen:
    return {
        "stakes": fragment("tables/door#stakes", stakes=settings.all_terms(view.state)),
        "action": controls.ready_button(view.state.seating, view.seat),
    }
