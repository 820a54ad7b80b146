"""The review, Square up and the CSV file under each house rule, and with real dice."""

from tables.friends.recap import sheets
from tables.friends.recap.recap import recap
from tests.tables.friends.recap.harness import read_csv, record, so_far
from tests.tables.friends.rules.harness import started


def rows(table):
    """Round, player, result, chips and net."""
    _, *hands = sheets.rows(record(table))
    return [(row[0], row[1], row[-4], row[-2], row[-1]) for row in hands]


def test_a_carried_pot_is_won_in_a_later_row_or_goes_back_at_the_end():
    table = started("Ann Bob", tie="carry-over")
    for scores in (20, 20), (9, 10), (12, 12):
        table.score(*scores)
        if table.round.number < 3:
            table.next_round()
    assert [place.total for place in so_far(table).places] == [20, -20]
    assert rows(table) == [
        (1, "Ann", "Carried over", -10, -10),
        (1, "Bob", "Carried over", -10, -10),
        (2, "Ann", "Scored", -10, -20),
        (2, "Bob", "Won", 30, 20),
        (3, "Bob", "Carried over", -10, 10),
        (3, "Ann", "Carried over", -10, -30),
        (None, "Bob", "Ante returned", 10, 20),
        (None, "Ann", "Ante returned", 10, -20),
    ]


def test_a_roll_off_is_part_of_its_round():
    table = started(tie="roll-off")
    table.score(20, 20, 0, 9, 10)
    assert so_far(table).rounds == 1
    assert rows(table)[3:] == [(1, "Ann", "Scored", 0, -10), (1, "Bob", "Won the roll-off", 30, 20)]
    review = recap(record(table))
    assert review["rounds"] == 1
    assert [line.totals for line in review["chart"].lines] == [(0, 20), (0, -10), (0, -10)]


def test_a_split_and_a_double_are_named_and_squared_up():
    table = started(tie="split", double_24=True)
    table.score(20, 20, 0)
    assert [place.total for place in so_far(table).places] == [5, 5, -10]
    table.next_round()
    table.score(24, 0, 0)
    assert [row[2:4] for row in rows(table)] == [
        *(("Split", 5), ("Split", 5), ("Cooked", -10)),
        *(("Won double", 40), ("Cooked", -20), ("Cooked", -20)),
    ]
    debts = recap(record(table))["debts"]
    assert [(debt.giver.name, debt.chips) for debt in debts] == [("Cy", 30), ("Bob", 15)]


def test_the_review_of_real_dice_leaves_out_what_was_undone(site, crowd):
    (phone,) = crowd.table("Ann", "phone")
    phone.tap("SetOptions", real_dice=True)
    phone.tap("Start")
    for score in 20, 21:
        phone.tap("EnterScore", score=score)
    phone.tap("NextRound")
    for score in 8, 9:
        phone.tap("EnterScore", score=score)
    for _ in range(3):
        phone.tap("Undo")
    phone.tap("EnterScore", score=19)
    phone.tap("EndGame")
    hands = read_csv(phone.browser.get(f"/t/{phone.code}/night/1/rounds.csv"))
    assert [(row["Score"], row["Result"], row["Net"]) for row in hands] == [
        ("20", "Won", "10"),
        ("19", "Scored", "-10"),
    ]
    for round_id in 1, 2, 3:
        page = phone.browser.get(f"/t/{phone.code}/night/{round_id}/").html.text
        assert "1 round" in page
        assert "Later game" not in page
