"""Parties in every phase. All tables share one clock, so the order of these matters."""

import math
import time

from tests.releases.night import send
from tests.releases.playing import move, party_sheet, party_step, sensible_keep
from tests.releases.scenes.house import claim_a_seat
from tests.support.devices import claim

# What each label must have come to, as the phase's tag and whether it is of the last round.
PHASES = {
    "party, lobby": ("Lobby", None),
    "party, lobby with Finish at": ("Lobby", None),
    "party, lobby whose host does not play": ("Lobby", None),
    "party, lobby after a missed Finish": ("Lobby", None),
    "party, lobby for a second game": ("Lobby", None),
    "party, first round before its bot has played": ("Round", False),
    "party, mid-round": ("Round", False),
    "party, last round": ("Round", True),
    "party, between rounds": ("Interval", False),
    "party, paused in a round": ("Round", False),
    "party, paused between rounds": ("Interval", False),
    "party, round with Finish at": ("Round", False),
    "party, between rounds with Finish at": ("Interval", False),
    "party, countdown": ("Interval", True),
    "party, countdown with Finish at": ("Interval", True),
    "party, podium": ("Podium", None),
    "party, podium ended early": ("Podium", None),
    "party, podium on time": ("Podium", None),
    "party, comings and goings": ("Round", False),
    "party, claims": ("Round", False),
}


def hands(tabs, keep=list):
    for tab in tabs:
        while move(tab, keep):
            pass
    return tabs


def phase(night, tabs):
    found = night.server.snapshot(tabs[0].code)["phase"]
    return found["type"], found.get("last")


def rounds(night, tabs, count, keep=list):
    """Each is waited for, and played to its end."""
    for _ in range(count):
        while phase(night, tabs)[0] != "Round":
            night.server.tick(tabs[0].code)
        hands(tabs, keep)
        while phase(night, tabs)[0] == "Round":
            night.server.tick(tabs[0].code)
    return tabs


def party(night, label, names, **options):
    return night.game(f"party, {label}", names, "party", **options)


def finishing(night, label, names, after, **options):
    """Its Finish is the first whole minute after so many seconds, on a clock in India."""
    tabs = night.table(f"party, {label}", names, "party", **options)
    at = math.ceil((night.server.wall + after) / 60) * 60
    typed = time.strftime("%H:%M", time.gmtime(at + 330 * 60))
    send(tabs[0], "SetFinish", time=typed, zone="Asia/Kolkata", offset="+0530")
    night.notes.setdefault("finishes", {})[tabs[0].code] = at - night.server.behind
    return tabs


def at_rest(night):
    tabs = party(night, "podium", "Annika Boris Cyrus", bots=["sharp"], clock=30)
    rounds(night, tabs, 2, sensible_keep)
    tabs.append(night.person("Petra").join(tabs[0].code))
    rounds(night, tabs, 1)
    tabs.pop(2).leave()
    rounds(night, tabs, 2)
    night.server.tick(tabs[0].code)

    tabs = party(night, "podium ended early", "Boris Annika Rosa", rounds=10, variant="2-4")
    rounds(night, tabs, 1, sensible_keep)
    # The table finishes a hand that the clock cuts short.
    night.server.tick(tabs[0].code)
    hands(tabs[:2])
    move(tabs[2])
    for _ in range(2):
        night.server.tick(tabs[0].code)
    hands(tabs[:1])
    send(tabs[0], "EndGame")

    alone = finishing(night, "lobby after a missed Finish", "Quentin", 220, clock=30)
    tabs = rounds(night, finishing(night, "podium on time", "Cyrus Annika", 220, clock=30), 5)
    night.server.tick(tabs[0].code)
    assert night.server.snapshot(tabs[0].code)["phase"]["on_time"]
    del night.notes["finishes"][alone[0].code]
    alone.append(night.person("Rosa").join(alone[0].code))

    tabs = rounds(night, party(night, "lobby for a second game", "Petra Boris"), 1, sensible_keep)
    send(tabs[0], "EndGame")
    tabs[0].tap("PlayAgain")

    tabs = rounds(night, party(night, "closed", "Rosa Quentin"), 1)
    for tab in tabs:
        tab.leave()

    tabs = rounds(night, party(night, "paused in a round", "Annika Cyrus", clock=45), 1)
    night.server.tick(tabs[0].code)
    move(tabs[1])
    send(tabs[0], "Pause", paused=True)

    tabs = rounds(night, party(night, "paused between rounds", "Boris Petra"), 2, sensible_keep)
    # A latecomer starts level with the last, who by now has points.
    tabs.append(night.person("Quentin").join(tabs[0].code))
    rounds(night, tabs, 1)
    send(tabs[0], "Pause", paused=True)


def towards_a_finish(night, spare):
    """Stops so many seconds before the next rounds of three parties, which begin together."""
    first = finishing(night, "countdown with Finish at", "Annika Boris", 520)
    others = [
        finishing(night, "round with Finish at", "Cyrus Petra", 520 + 300),
        finishing(night, "between rounds with Finish at", "Rosa Quentin", 520 + 300),
    ]
    rounds(night, first, 4)
    for tabs in others:
        rounds(night, tabs, 1, sensible_keep)
    night.server.skip(night.server.due_at(first[0].code) - night.server.now - spare)


def under_way(night):
    """This takes half a minute, and leaves the rounds in play with time to spare."""
    rounds(night, night.tabs["party, countdown with Finish at"], 1)
    rounds(night, night.tabs["party, between rounds with Finish at"], 1)
    move(night.tabs["party, round with Finish at"][0])

    long = [party(night, "countdown", "Boris Cyrus"), party(night, "last round", "Petra Annika")]
    mixed = party(night, "comings and goings", "Annika Boris Cyrus Petra Quentin Rosa")
    host, stayer, leaver, kicked, sitter, returner = mixed
    for number in range(1, 5):
        for tabs in long:
            hands(tabs)
        if number == 1:
            hands([host, stayer, leaver, kicked], sensible_keep)
            for tab in sitter, returner:
                night.go_offline(tab)
            latecomer = night.person("Sunita").join(host.code)
            short = [
                party(night, "mid-round", "Annika Boris Cyrus", bots=["perfect"]),
                party(night, "between rounds", "Cyrus Rosa Boris", variant="1-2"),
                party(night, "claims", "Boris Petra Sunita"),
            ]
            for tabs in short:
                hands(tabs, sensible_keep)
        elif number == 2:
            hands([host, stayer, leaver, kicked, latecomer])
            leaver.leave()
            send(host, "Kick", seat=4)
        elif number == 3:
            returner.browser.open(host.code).tap("ComeBack")
            hands([stayer])
            send(stayer, "React", emoji="Nice roll")
            move(latecomer)
            night.person("Tobias").join(host.code)
        night.server.tick(long[0][0].code)


def last_moment(night):
    """The clock does not move again."""
    hands(night.tabs["party, countdown"])
    hands(night.tabs["party, last round"][:1], sensible_keep)
    hands(night.tabs["party, between rounds"])

    finished, begun, _untouched = night.tabs["party, mid-round"]
    hands([finished], sensible_keep)
    for _ in range(3):
        move(begun, lambda dice: [max(dice)])
    assert begun.catch_up().dice

    tabs = night.tabs["party, claims"]
    move(tabs[2])
    claim_a_seat(night, tabs, "Ulrike", granted=True)
    night.go_offline(tabs[1])
    assert claim(night.person("Tobias").open(tabs[0].code)) is None

    move(party(night, "first round before its bot has played", "Rosa", bots=["casual"])[0])
    night.table("party, lobby", "Annika Boris Cyrus", "party", variant="2-4", clock=45)
    finishing(night, "lobby with Finish at", "Boris Petra", 400, clock=30)
    tabs = night.table("party, lobby whose host does not play", "Cyrus Annika Rosa", "party")
    send(tabs[0], "SetPlaying", playing=False)

    assert {label: phase(night, night.tabs[label]) for label in PHASES} == PHASES


def played_out(night):
    """After the dump: how the release itself ends each party, by dice that are already decided."""
    found, playing = {}, {}
    for label, code in night.tables.items():
        seating = night.server.snapshot(code)["seating"]
        if "party" not in label or seating.get("closed"):
            continue
        names = night.names_at(code)
        playing[label] = tabs = [night.people[name].open(code) for name in names]
        found[label] = {"dice": {tab.browser.name: tab.catch_up().dice for tab in tabs}}
    while playing:
        for label, tabs in list(playing.items()):
            while party_step(tabs):
                pass
            if sheet := party_sheet(tabs[0]):
                found[label]["sheet"] = sheet
                del playing[label]
        if playing:
            night.server.tick(*(tabs[0].code for tabs in playing.values()))
    return found
