"""The site's settings, with the pseudo-language from a catalogue in the data folder."""

from midnight.settings import *  # noqa: F403
from midnight.settings import DATA_DIR, LANGUAGES

LANGUAGES = [*LANGUAGES, ("el", "Ψευδο")]
LOCALE_PATHS = [DATA_DIR / "locale"]
