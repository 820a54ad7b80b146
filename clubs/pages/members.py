"""The member list, join requests, removal, handing over and leaving."""

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from clubs import membership
from clubs.pages.access import Visit, asks_first, for_anyone, for_members, for_the_founder
from clubs.season import people
from tables.rules.values import Refused


@require_safe
@for_members
def members(visit: Visit) -> HttpResponse:
    faces = people.faces(visit.club).values()
    return visit.render(
        "members",
        season=visit.club.season,
        members=[face for face in faces if face.is_member],
        asking=[face for face in faces if face.is_asking and visit.me.is_founder],
    )


@require_POST
@for_the_founder
def answer(visit: Visit, person_id: int) -> HttpResponse:
    action = membership.let_in if "let_in" in visit.request.POST else membership.turn_down
    action(visit.me, person_id)
    return _redirect_to_members(visit) if "listed" in visit.request.POST else visit.go()


@asks_first
@for_the_founder
def remove(visit: Visit, person_id: int) -> HttpResponse:
    if not visit.is_post:
        return visit.render("confirm/remove", them=_member(visit, person_id))
    membership.remove(visit.me, person_id)
    return _redirect_to_members(visit)


@asks_first
@for_the_founder
def hand_over(visit: Visit, person_id: int) -> HttpResponse:
    if not visit.is_post:
        return visit.render("confirm/hand_over", them=_member(visit, person_id))
    membership.hand_over(visit.me, person_id)
    return _redirect_to_members(visit)


@asks_first
@for_anyone
def leave(visit: Visit) -> HttpResponse:
    if not visit.is_post:
        if not visit.is_member:
            return visit.go()
        return visit.render("confirm/leave", heir=membership.heir(visit.club))
    if "others_stay" in visit.request.POST and visit.club in membership.ending_with(visit.player):
        raise Refused(
            "The others have left since you opened this page, so leaving would delete the club. "
            "Reload the page if you still want to."
        )
    if visit.person:
        membership.leave(visit.person)
    return visit.go(reverse("clubs"))


def _member(visit: Visit, person_id: int) -> people.SeasonPerson:
    face = people.faces(visit.club).get(person_id)
    if not (face and face.is_member) or face.is_founder:
        raise Refused("That is not one of the other members.")
    return face


def _redirect_to_members(visit: Visit) -> HttpResponse:
    return visit.go(reverse("club-members", args=[visit.club.code]))
