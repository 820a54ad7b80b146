"""Two words by which a player can tell their devices apart. The header itself is never stored."""

from django.http import HttpRequest

# The first mark that is found wins, because most browsers also claim to be the ones further down.
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac",
    "Windows": "Windows",
    "Linux": "Linux",
}
_BROWSERS = {
    "Instagram": "Instagram",
    "FBAV/": "Facebook",
    "; wv)": "In an app",
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
    "AppleWebKit/": "In an app",
}
_ICONS = {"iPhone": "mobile", "Android": "mobile", "iPad": "tablet"}


def label(request: HttpRequest) -> str:
    header = request.headers.get("User-Agent", "")
    words = (
        next((word for mark, word in marks.items() if mark in header), "")
        for marks in (_SYSTEMS, _BROWSERS)
    )
    return " · ".join(filter(None, words)) or "A browser"


def icon(label: str) -> str:
    return _ICONS.get(label.partition(" ")[0], "laptop")
