"""The few words that scripts say. Every page carries them, and js/words.js reads them."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from tables.language.current import gettext as _
from tables.language.current import per_language, pgettext

register = template.Library()


@register.simple_tag
@per_language()
def script_words() -> SafeString:
    words = {
        "tooOld": _(
            "This browser is too old for Midnight, which needs Safari 16, Firefox 121, Chrome 120"
            " or later."
        ),
        "tooOldToWatch": _(
            "This browser is too old for the big screen, which needs Chromium 68 or later."
        ),
        "incomplete": _("Part of this page will not load. Check your connection, or reload."),
        "noAnswer": _(
            "No answer came, so that may or may not have happened. Check your connection."
        ),
        "noReply": _(
            "No answer came, so that may or may not have happened. "
            "The table will show which once it has reconnected."
        ),
        "notLoaded": _("This did not load. Check your connection, and try again."),
        "refused": _("That did not go through. Reload the page, and try again."),
        "offline": _("You are offline. Try again once the page has reconnected."),
        "reconnecting": _("Reconnecting…"),
        "secondsLeft": _("{count} seconds left"),
        # Translators: It turns a button's label, such as "Kick Ann", into a question.
        "question": _("{action}?"),
        "best": _("Best hand"),
        "leader": _("Leader"),
        "passed": pgettext("a check of the dice", "Passed"),
        "unknown": pgettext("a check of the dice", "Not known"),
        "failed": pgettext("a check of the dice", "Failed"),
        "copy": _("Copy this:"),
        "copied": _("Copied"),
        "invitation": _("Play Midnight with me"),
        # Translators: A button that returns to the page before.
        "back": _("Back"),
        "sound": _("Sound"),
        "dealer": _("The dealer"),
    }
    return json_script(words, "words")
