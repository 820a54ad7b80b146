"""The party as a mode."""

from django.utils.translation import gettext_noop

from tables.modes import Mode
from tables.party.recap.results import finished_parties
from tables.party.rules.game import PartyGame
from tables.party.rules.messages import PartyEnded, SetRules
from tables.party.rules.state import Party
from tables.party.screens import audience, big_screen, narration, phone, wording
from tables.rules.chosen_rules import choice_of
from tables.rules.values import Command, PlayerId


class PartyMode(Mode[Party]):
    game = PartyGame()
    title = gettext_noop("Party")
    start_label = gettext_noop("Throw a party")
    endings = (PartyEnded,)

    styles = ("css/party.css",)
    scripts = ("js/party.js",)
    big_screen_styles = ("css/party_tv.css",)
    big_screen_scripts = ("js/party_tv.js",)

    asks_name = True
    carries_rules = True
    own_rolls_only = True
    keeps_wall_time = True

    screen = staticmethod(phone.screen)
    describe = staticmethod(wording.describe)
    lesson = staticmethod(phone.lesson)
    big_screen = staticmethod(big_screen.screen)
    spectate = staticmethod(phone.spectate)
    affected_seats = staticmethod(audience.affected_seats)
    narrate = staticmethod(narration.narrate)
    cue = staticmethod(narration.cue)
    is_secret = staticmethod(narration.is_secret)
    results = staticmethod(finished_parties)

    def rules_chosen(self, state: Party, player: PlayerId) -> Command | None:
        rules = choice_of(player, state.seating, state.chosen, state.options)
        return SetRules(rules.variant, rules.rounds, rules.clock) if rules else None
