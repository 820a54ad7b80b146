"""Plays any table from outside, by the buttons that its pages offer."""

MOVES = ("ComeBack", "TopUp", "Call", "Roll", "Keep", "EnterScore")
STARTS = ("Pause", "Vote", "PlayAgain", "NextRound", "Start", "Ready")


def sensible_keep(dice):
    """One of each qualifier and the high dice, or else the highest die."""
    return [*{1, 4}.intersection(dice), *(face for face in dice if face > 4)] or [max(dice)]


def move(tab, keep=sensible_keep):
    """Take the tab's hand one step on. Gives whether it had a step to take."""
    command = tab.catch_up().offers(*MOVES)
    if command and command["type"] == "Keep":
        command |= {"faces": keep(tab.dice)}
    if command and command["type"] == "EnterScore":
        # Each differs from the last, so that a roll-off comes to an end.
        command |= {"score": 4 + command["entry"] % 20}
    return bool(command) and tab.send(command) is None


def get_on(tab):
    """Do what leads to the next round. Gives whether there was anything to do."""
    tab.catch_up()
    for command in map(tab.offers, STARTS):
        if (
            command
            and command.get("ready", True)
            and not command.get("paused")
            and tab.send(command) is None
        ):
            return True
    return False


def party_sheet(tab):
    """The rows of the CSV file that a podium offers, or None before the podium."""
    links = [link for link in tab.catch_up().html.values("href") if link.endswith(".csv")]
    return tab.browser.get(links[0]).source.splitlines() if links else None


def party_step(tabs):
    """Take a party towards its podium, always in one way. Gives False if it needs its clock."""
    if any(tab.catch_up().offers("PlayAgain") for tab in tabs):
        return False
    return any([move(tab) or get_on(tab) for tab in tabs])  # noqa: C419
