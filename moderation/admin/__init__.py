"""The moderators' admin: which pages it has, in the order of its menu."""

from django.contrib.auth.models import User

from clubs.models import Club
from moderation.admin.accounts import AccountAdmin
from moderation.admin.clubs import ClubAdmin
from moderation.admin.lists import ActionAdmin, BanAdmin, RefusedWordAdmin
from moderation.admin.players import PlayerAdmin
from moderation.admin.reports import ReportAdmin
from moderation.admin.site_page import SiteAdmin
from moderation.admin.sites import ModerationSite
from moderation.admin.tables import TableAdmin
from moderation.models import Action, Ban, RefusedWord, Report, Site
from tables.models import Player, Table

site = ModerationSite()
site.register(Report, ReportAdmin)
site.register(Player, PlayerAdmin)
site.register(Table, TableAdmin)
site.register(Club, ClubAdmin)
site.register(Ban, BanAdmin)
site.register(RefusedWord, RefusedWordAdmin)
site.register(Site, SiteAdmin)
site.register(Action, ActionAdmin)
site.register(User, AccountAdmin)
