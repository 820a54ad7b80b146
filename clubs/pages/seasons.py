"""A season's pages: the overview, its nights, one person's results and the downloads."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from clubs import models, sharing
from clubs.pages.access import Visit, for_members
from clubs.season import nights, people, sheet, skill
from clubs.season.chart import chart
from clubs.season.nights import Night
from clubs.season.people import Faces, SeasonPerson
from clubs.season.records import records
from clubs.season.tally import Tally
from coach.puzzles import days
from tables import spreadsheet
from tables.players import zones
from tables.rules.values import Chips, Value

# List limits for the club's front page. The season's page shows more.
MOST_LINES, MOST_DEBTS, MOST_RIVALS, MOST_NIGHTS = 10, 6, 5, 3
NIGHTS_A_PAGE = 30


class NightCard(Value, frozen=True):
    night: Night
    winners: tuple[SeasonPerson, ...]
    net: Chips


def overview(
    visit: Visit, season: models.Season, of_members: skill.Skill, *, whole: bool = False
) -> dict[str, Any]:
    tally, me, marks = Tally.of(season), visit.me.id, of_members.week.today
    lines, rivals, faces = tally.lines, tally.rivalries(me), tally.faces.values()
    debts = sorted(tally.debts(), key=lambda debt: me not in (debt.giver.seat, debt.taker.seat))
    shown = [
        line for at, line in enumerate(lines) if whole or at < MOST_LINES or line.face.id == me
    ]
    return {
        "season": season,
        "tally": tally,
        "share": _share_text(visit, season, tally, tally.nights[-1] if tally.nights else None),
        "lines": [(line, of_members.accuracies.get(line.face.id)) for line in shown],
        "has_accuracies": bool(of_members.accuracies),
        "week": of_members.week.days,
        "week_scores": [
            (tally.faces[person], by_day, total)
            for at, (person, by_day, total) in enumerate(of_members.week.scores)
            if person in tally.faces and (whole or at < MOST_LINES or person == me)
        ],
        "daily": [
            (tally.faces[person], theirs)
            for at, (person, theirs) in enumerate(marks)
            if person in tally.faces and (whole or at < MOST_LINES or person == me)
        ],
        "all_daily": len(marks),
        "chart": chart(tally, me),
        "cards": _cards(tally.nights[-MOST_NIGHTS:], tally.faces),
        "highlights": records(tally),
        "rivalries": rivals[:MOST_RIVALS],
        "more_rivals": len(rivals) > MOST_RIVALS,
        "debts": debts if whole else debts[:MOST_DEBTS],
        "all_debts": len(debts),
        "members": sum(face.is_member for face in faces),
        "asking": [face for face in faces if face.is_asking and visit.me.is_founder],
    }


@require_safe
@for_members
def season(visit: Visit, number: int) -> HttpResponse:
    of_members = skill.of(visit.club, days.today(visit.request.COOKIES))
    context = overview(visit, _season(visit, number), of_members, whole=True)
    return visit.render("season", **context, latest=visit.club.season.number)


@require_safe
@for_members
def download(visit: Visit, number: int, kind: spreadsheet.Kind) -> HttpResponse:
    tally, zone = Tally.of(_season(visit, number)), zones.zone(visit.request.COOKIES)
    return spreadsheet.download(f"midnight-season-{number}", kind, sheet.rows(tally, kind, zone))


@require_safe
@for_members
def past_nights(visit: Visit, number: int) -> HttpResponse:
    season = _season(visit, number)
    ids = season.nights.order_by("-at", "-id").values_list("id", flat=True)
    page = Paginator(ids, NIGHTS_A_PAGE).get_page(visit.request.GET.get("page"))
    played = nights.read(models.Game.objects.filter(night__in=list(page)))
    cards = _cards(played, people.faces(visit.club))
    return visit.render("nights", season=season, page=page, cards=cards)


@require_safe
@for_members
def night(visit: Visit, night_id: int) -> HttpResponse:
    row = get_object_or_404(models.Night, season__club=visit.club, id=night_id)
    tally, played = _night_in_season(row)
    games = [
        (game, [(game.place(it), tally.faces[it.person], it) for it in game.finishes])
        for game in played.games
    ]
    text = _share_text(visit, row.season, tally, played)
    return visit.render("night", season=row.season, night=played, games=games, share=text)


@require_safe
@for_members
def share(visit: Visit, table_code: str) -> HttpResponse:
    """The text for Share on the podium of one of the club's tables."""
    at_table = models.Night.objects.filter(season__club=visit.club, games__table__code=table_code)
    if (row := at_table.order_by("id").last()) is None:
        return HttpResponse(status=204)
    text = _share_text(visit, row.season, *_night_in_season(row))
    return JsonResponse({"text": text, "share": visit.shareable_link})


@require_safe
@for_members
def person(visit: Visit, number: int, person_id: int) -> HttpResponse:
    season = _season(visit, number)
    tally = Tally.of(season)
    line = next((line for line in tally.lines if line.face.id == person_id), None)
    if line is None:
        raise Http404
    rivalries = tally.rivalries(person_id)
    return visit.render("person", season=season, tally=tally, line=line, rivalries=rivalries)


def _night_in_season(row: models.Night) -> tuple[Tally, Night]:
    tally = Tally.of(row.season)
    for played in tally.nights:
        if played.id == row.id:
            return tally, played
    raise Http404


def _share_text(visit: Visit, season: models.Season, tally: Tally, night: Night | None) -> str:
    return sharing.text(visit.club, season, tally, night, zones.zone(visit.request.COOKIES))


def _season(visit: Visit, number: int) -> models.Season:
    return get_object_or_404(visit.club.seasons, number=number)


def _cards(played: list[Night], faces: Faces) -> list[NightCard]:
    """Latest first."""
    return [
        NightCard(night, tuple(faces[it] for it in night.winners), max(night.nets.values()))
        for night in reversed(played)
    ]
