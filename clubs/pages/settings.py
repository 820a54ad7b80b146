"""The founder's settings. What cannot be undone is confirmed first."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from clubs import founding
from clubs.pages import nights
from clubs.pages.access import Visit, asks_first, for_the_founder
from clubs.pages.forms import NameForm, NightForm, RulesForm, SettingsForm
from tables.language.current import gettext as _
from tables.rules.seating.state import AVATARS


@require_safe
@for_the_founder
def settings(visit: Visit) -> HttpResponse:
    club, schedule = visit.club, visit.club.schedule
    return visit.render(
        "settings",
        crests=AVATARS,
        season=club.season,
        rules=RulesForm.of(club),
        naming=NameForm.of(club),
        repeating=NightForm(initial={"weeks": schedule.weeks}),
        first=schedule.usual_night_after(timezone.now()),
        coming=nights.coming(schedule),
    )


@require_POST
@for_the_founder
def name(visit: Visit) -> HttpResponse:
    changed = (form := NameForm(visit.request.POST)).changes()
    founding.rename(visit.me, changed.get("club"), changed.get("crest") or None)
    return _saved(visit, form, NameForm.of(visit.club))


@require_POST
@for_the_founder
def approval(visit: Visit) -> HttpResponse:
    founding.require_approval(visit.me, "required" in visit.request.POST)
    return visit.done()


@require_POST
@for_the_founder
def rules(visit: Visit) -> HttpResponse:
    founding.change_rules(visit.me, *(form := RulesForm(visit.request.POST)).read())
    return _saved(visit, form, RulesForm.of(visit.club))


@asks_first
@for_the_founder
def link(visit: Visit) -> HttpResponse:
    if not visit.is_post:
        return visit.render("confirm/link")
    return visit.go(founding.replace_link(visit.me, visit.link).get_absolute_url())


@asks_first
@for_the_founder
def new_season(visit: Visit, number: int) -> HttpResponse:
    if not visit.is_post:
        return visit.render("confirm/season", number=number)
    founding.begin_season(visit.me, number)
    return visit.go()


@asks_first
@for_the_founder
def delete(visit: Visit) -> HttpResponse:
    if not visit.is_post:
        return visit.render("confirm/delete")
    founding.delete(visit.me)
    return visit.go(reverse("clubs"))


def _saved(visit: Visit, form: SettingsForm, before: SettingsForm) -> HttpResponse:
    """Confirm the save, or reload the page if someone else has changed these settings meanwhile."""
    if not visit.request.htmx:
        return visit.go()
    if form.data.get("shown", before.shown) != before.shown:
        return visit.go(reverse("club-settings", args=[visit.club.code]))
    return visit.render("done", words=_("Saved."), form=form)
