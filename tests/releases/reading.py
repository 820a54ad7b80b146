"""The figures on a page, which are noted as a release showed them and compared in later ones."""

import hashlib
import re

from tests.support.client import Html, lines


def player_of(cookies):
    """The id of the player whose first browser this is."""
    return hashlib.sha256(cookies["midnight_player"].encode()).hexdigest()[:32]


def _part(page, pattern):
    assert page.status == 200, page.text
    return re.search(pattern, page.source, re.DOTALL)[0]


def sheet(page):
    assert page.status == 200, page.text
    return page.source.splitlines()


def places(page):
    """Of a party: each place, name and total."""
    return [Html(it).text for it in re.findall(r"<li [^>]*data-rank.*?</li>", page.source, re.S)]


def season(page):
    """Its table: each player's net, nights and wins."""
    body = re.sub(r'<td class="accuracy-cell">.*?</td>', "", _part(page, r"<tbody.*?</tbody>"))
    rows = re.findall(r"<tr\b.*?</tr>", body, re.DOTALL)
    return [Html(row.replace("<", " <")).text for row in rows]


def daily(page):
    marks = Html(_part(page, r'<div class="tray\b.*?</div>')).values("data-mark")
    return {"score": re.search(r"\d of 6", page.text)[0], "marks": marks}


def record(page):
    """Games, wins, streak and rating, and then the best hands."""
    lists = (_part(page, rf'<ul class="{it}">.*?</ul>') for it in ("counts", "best-hands"))
    return [line for it in lists for line in lines(it)]


READERS = {reader.__name__: reader for reader in (sheet, places, season, daily, record)}
