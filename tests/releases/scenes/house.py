"""House rules, real dice, guests on a phone, claims and open tables."""

from tests.releases.night import next_round, one_move, send
from tests.releases.playing import move
from tests.support.devices import claim


def real_dice(night, label, host, scores, **options):
    (tab,) = tabs = night.table(label, host, "phone", real_dice=True, **options)
    send(tab, "Start", starter=1)
    for score in scores:
        if not tab.catch_up().offers("EnterScore"):
            tab.tap("NextRound")
        tab.tap("EnterScore", score=score)
    return tabs


def house_rules(night):
    real_dice(night, "real dice, roll-off", "Petra", [20, 20, 18], tie="roll-off")
    real_dice(night, "real dice, split", "Quentin", [19, "cooked", 17, 17], tie="split", ante=7)
    (tab,) = real_dice(night, "real dice, double, undone", "Rosa", [0, 24, 12, 15], double_24=True)
    tab.tap("Undo")

    tabs = night.game("pot, carried over", "Annika Boris", tie="carry-over")
    while night.round(tabs, keep=list) and not night.server.snapshot(tabs[0].code).get("carried"):
        next_round(tabs)
    send(tabs[1], "KeepReady", on=True)
    send(tabs[0], "KeepReady", on=False)

    # Fair dice take a few rounds to tie.
    tabs = night.game("pot, roll-off", "Boris Cyrus Petra", tie="roll-off", double_24=True)
    while not night.server.snapshot(tabs[0].code)["phase"].get("roll_off"):
        if not any(move(tab) for tab in tabs):
            next_round(tabs)
    one_move(tabs)

    tabs = night.game("pot, last result of five rounds", "Cyrus Rosa", length=5)
    for _ in range(4):
        next_round(night.round(tabs, keep=list))
    night.round(tabs, keep=list)

    tabs = night.table("pot, relaxed bot", "Quentin", tie="split", length=10)
    send(tabs[0], "SetOptions", bots="relaxed", away_minutes=2)
    send(tabs[0], "AddBot", strength="casual")


def guests(night):
    tabs = night.table("pot, guests on a phone", "Annika Boris")
    send(tabs[0], "AddPlayer", name="Granny")
    send(tabs[1], "AddPlayer", name="Kiddo")
    send(tabs[1], "AddPlayer", name="Lodger")
    next_round(tabs)
    night.round(tabs, keep=list)
    send(tabs[1], "Kick", seat=5)
    next_round(tabs)
    one_move(tabs)


def claim_a_seat(night, tabs, claimant, *, granted):
    """The last tab's phone dies. A claim that is not granted is left open."""
    night.go_offline(tabs.pop())
    tab = night.person(claimant).open(tabs[0].code)
    assert claim(tab) is None
    if granted:
        tabs[0].tap("AnswerClaim", granted=True)
        tabs.append(tab)


def claims(night):
    tabs = one_move(night.game("pot, claim pending", "Boris Sunita"))
    claim_a_seat(night, tabs, "Vera", granted=False)
    tabs[0].tap("AnswerClaim", granted=False)
    assert claim(night.person("Tobias").open(tabs[0].code)) is None

    tabs = night.table("pot, claim granted", "Cyrus Sunita")
    send(tabs[1], "AddPlayer", name="Nephew")
    next_round(tabs)
    next_round(night.round(tabs, keep=list))
    claim_a_seat(night, one_move(tabs), "Ulrike", granted=True)


def play_now(night, label, names):
    tabs = night.label(label, [night.person(name).start_table("open") for name in names.split()])
    assert len({tab.code for tab in tabs}) == 1
    return tabs


def closed_open_table(night):
    night.round(play_now(night, "open table, closed", "Annika"))[0].leave()


def open_tables(night):
    """The first is full, so that Play now opens the second."""
    tabs = play_now(night, "open table, mid-hand", "Annika Boris Cyrus Petra")
    night.server.tick(tabs[0].code)
    one_move(tabs)

    tabs = night.round(play_now(night, "open table, between rounds", "Quentin"))
    send(tabs[0], "AddPlayer", name="Cousin")
    assert night.person("Rosa").start_table("open").code == tabs[0].code
