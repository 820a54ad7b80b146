"""The URLs of clubs."""

from django.urls import include, path

from clubs.pages import adding, front, members, nights, seasons, settings
from tables import spreadsheet

_OF_A_CLUB = [
    path("", front.club),
    path("join", front.join, name="club-join"),
    path("table", front.table, name="club-table"),
    path("calendar.ics", nights.calendar_file, name="club-calendar"),
    path("calendar/<int:person_id>-<key>.ics", nights.own_calendar_file, name="club-own-calendar"),
    path("share/<table_code>", seasons.share, name="club-share"),
    path("leave", members.leave, name="club-leave"),
    path("members/", members.members, name="club-members"),
    path("members/<int:person_id>/answer", members.answer, name="club-answer"),
    path("members/<int:person_id>/remove", members.remove, name="club-remove"),
    path("members/<int:person_id>/hand-over", members.hand_over, name="club-hand-over"),
    path("seasons/<int:number>/", seasons.season, name="club-season"),
    *spreadsheet.addresses("seasons/<int:number>/season", seasons.download, "club"),
    path("seasons/<int:number>/nights/", seasons.past_nights, name="club-nights"),
    path("seasons/<int:number>/people/<int:person_id>/", seasons.person, name="club-person"),
    path("seasons/<int:number>/begin", settings.new_season, name="club-new-season"),
    path("nights/<int:night_id>/", seasons.night, name="club-night"),
    path("add/", adding.choose, name="club-add"),
    path("add/<table_code>/<int:number>", adding.match, name="club-match"),
    path("games/<int:game_id>/take-out", adding.take_out, name="club-take-out"),
    path("settings/", settings.settings, name="club-settings"),
    path("settings/name", settings.name, name="club-name"),
    path("settings/approval", settings.approval, name="club-approval"),
    path("settings/next-night", nights.next_night, name="club-next-night"),
    path("settings/nights/<written>", nights.one_night, name="club-one-night"),
    path("settings/rules", settings.rules, name="club-rules"),
    path("settings/link", settings.link, name="club-link"),
    path("settings/delete", settings.delete, name="club-delete"),
]

urlpatterns = [
    path("clubs/", front.clubs, name="clubs"),
    path("c/<link>", front.club, name="club"),
    path("c/<link>/", include(_OF_A_CLUB)),
]
