"""The pot game, the race, one phone, practice and the dealer, and their moderation."""

from tests.releases.night import next_round, one_move, send, shows
from tests.releases.playing import move


def finished_games(night):
    tabs = night.game("pot, with bots", "Annika", bots=("casual", "sharp", "perfect"))
    night.round(tabs)

    tabs = night.round(night.game("pot, standings", "Annika Boris Cyrus", ante=25, variant="2-4"))
    next_round(tabs)
    tabs[2].leave()
    night.round(tabs[:2])
    tabs[0].tap("EndGame")

    tabs = night.round(night.game("pot, closed", "Boris Cyrus"))
    for tab in tabs:
        tab.leave()

    tabs = night.game("race, standings", "Annika Boris", race=True, target=40, equal_turns=True)
    night.play(tabs, lambda: tabs[0].catch_up().offers("PlayAgain"))

    tabs = night.round(night.game("one phone, standings", "Boris", "phone"))
    tabs[0].tap("EndGame")
    night.round(night.game("one phone, between rounds", "Cyrus", "phone", bots=["sharp"]))

    tabs = night.table("dealer alone, result", "Boris", "dealer")
    send(tabs[0], "SetSideBet", side="dealer_no_quali", on=True)
    night.round(tabs)

    tabs = night.table("dealer table, result", "Annika Boris Cyrus", "dealer_table")
    next_round(tabs)
    tabs[2].leave()
    night.round(tabs[:2])

    night.round(night.table("practice, result", "Boris", "practice"))

    tabs = night.table("practice, trying again", "Annika", "practice")
    night.round(tabs, keep=lambda dice: [min(dice)])
    forms = tabs[0].browser.get("/hands/").html.values("action")
    assert tabs[0].browser.post(next(f for f in forms if f.endswith("again"))).status == 302


def clocks_that_ran_out(night):
    waiting = night.game("pot, timed out", "Dagny Emeka Farah")
    racing = night.game("race, waiting for a player", "Dagny Emeka", race=True)
    betting = night.table("dealer table, played for", "Dagny Emeka", "dealer_table")
    next_round(betting)
    night.server.skip(61)
    for tab, words in (waiting[0], "out of time"), (racing[0], "out of"), (betting[0], "moves for"):
        tab.sees(words)
    for tabs in racing, waiting:
        night.round([tab for tab in tabs if not tab.catch_up().offers("ComeBack")])
    next(tab for tab in waiting if tab.catch_up().offers("ComeBack")).tap("ComeBack")


def moderation(night):
    act = night.moderate
    tabs = night.round(night.game("pot, moderated", "Annika Gustav Hollis Imogen Juniper"))
    for seat, reason in (2, "name"), (3, "other"), (4, "other"), (5, "name"):
        tabs[0].browser.post(f"/t/{tabs[0].code}/report", seat=seat, reason=reason, note="Rude")
    act("/admin/moderation/report/1/reset_name/")
    act("/admin/moderation/report/2/ban_player/", term="For good")
    act("/admin/moderation/report/3/dismiss_report/")
    act("/admin/moderation/refusedword/refuse_words/", words="scoundrel")
    [(boris,)] = night.server.sql("SELECT id FROM tables_player WHERE name = 'Boris'")
    act(f"/admin/tables/player/{boris}/adjust_wallet/", sign=1, chips=250)
    assert tabs[3].browser.post("/me/").status == 302

    mistyped = night.crowd.person("mo")
    mistyped.get("/admin/login/")
    assert mistyped.post("/admin/login/", username="moe", password="mistyped").status == 200

    # A wallet that empties at one table while its player is ready at another.
    waiting = night.table("dealer table, short of chips", "Octavia Kasimir", "dealer_table")
    waiting[0].tap("Ready")
    [(octavia,)] = night.server.sql("SELECT id FROM tables_player WHERE name = 'Octavia'")
    act(f"/admin/tables/player/{octavia}/adjust_wallet/", sign=-1, chips=1000)
    waiting[1].tap("Ready")
    night.round(waiting[1:])
    waiting[0].tap("TopUp")

    tabs = night.table("dealer table, closed by a moderator", "Kasimir", "dealer_table")
    next_round(tabs)
    [(table,)] = night.server.sql("SELECT id FROM tables_table WHERE code = ?", tabs[0].code)
    act(f"/admin/tables/table/{table}/close_table/")


def games_in_play(night):
    tabs = night.round(night.game("pot, push", "Annika Boris"), keep=list)
    while not shows(tabs[0], "Push"):
        next_round(tabs)
        night.round(tabs, keep=list)

    tabs = night.round(night.game("pot, second game", "Annika Cyrus"))
    tabs[0].tap("EndGame")
    for _ in range(2):
        next_round(tabs)
    one_move(tabs)

    tabs = night.table("pot, waiting room", "Annika Boris Cyrus", ante=5, tops_or_bottoms=True)
    send(tabs[0], "SetPrivate", private=True)
    send(tabs[0], "SetOptions", away_minutes=5)
    send(tabs[0], "Kick", seat=3)
    tabs[1].tap("Ready")

    tabs = one_move(night.game("pot, mid-hand with a leaver", "Annika Boris Cyrus Leopold"))
    idle = next(tab for tab in reversed(tabs) if not tab.catch_up().dice)
    send(idle, "React", emoji="🔥")
    idle.leave()
    night.person("Marisol").knock(tabs[0].code)
    night.person("Nadia").knock(tabs[0].code)
    host = next(tab for tab in tabs if tab.catch_up().offers("Answer"))
    host.tap("Answer", let_in=False)

    tabs = night.game("pot, covered die", "Annika Boris", tops_or_bottoms=True)
    for calls in range(2):
        if calls:
            one_move(tabs)
        while not any(tab.catch_up().offers("Call") for tab in tabs):
            if not any(move(tab, lambda dice: dice[1:] or dice) for tab in tabs):
                next_round(tabs)

    tabs = night.round(night.game("pot, proposal", "Annika Boris Nadia"))
    tabs[2].browser.post("/name", name="Zoë <b>")
    send(tabs[1], "Propose", ante=20)
    send(tabs[0], "Vote", ante=20, agree=False)
    send(tabs[1], "Propose", ante=50)

    send(one_move(night.game("pot, paused", "Annika Boris"))[0], "Pause", paused=True)

    night.table("race, waiting room", "Boris Cyrus", race=True)
    one_move(night.round(night.game("race, mid-hand", "Annika Cyrus", race=True, target=200)))

    night.table("one phone, set-up", "Leopold", "phone")
    night.game("one phone, hand-over", "Marisol", "phone", race=True)
    one_move(night.game("one phone, mid-hand", "Annika", "phone"))

    night.table("practice, fresh", "Leopold", "practice")
    one_move(night.table("practice, mid-hand", "Cyrus", "practice"))

    night.table("dealer alone, betting", "Leopold", "dealer")
    tabs = night.table("dealer alone, open bets", "Annika", "dealer")
    for side in "odd", "dealer_no_quali":
        send(tabs[0], "SetSideBet", side=side, on=True)
    one_move(tabs)

    tabs = night.table("dealer table, open bets", "Annika Marisol", "dealer_table")
    next_round(tabs)
    one_move(tabs)
    night.table("dealer table, counting down", "Boris Leopold", "dealer_table")[0].tap("Ready")


def about_to_move_by_the_clock(night):
    (tab,) = night.game("pot, a bot's turn", "Leopold", bots=["perfect"])
    while move(tab, list):
        pass
    (tab,) = night.table("dealer alone, dealer's turn", "Marisol", "dealer")
    night.play([tab], lambda: shows(tab, "The dealer’s turn"), keep=list)
