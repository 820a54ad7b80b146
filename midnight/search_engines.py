"""What search engines are told. Only the pages named here may be indexed."""

from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps.views import sitemap
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from tables.language.current import gettext as _
from tables.players.middleware import same_for_everyone


class Listing(NamedTuple):
    title: str
    description: str


# By the name of the page's route.
PUBLIC = {
    "home": Listing(
        gettext_noop("Midnight dice game: play 1-4-24 online with friends"),
        gettext_noop(
            "Play the dice game Midnight, or 1-4-24, live with friends or bots, or use it as the "
            "score sheet for real dice. It is free, with no sign-up, and the chips are play "
            "money."
        ),
    ),
    "dealer": Listing(
        gettext_noop("Play 1-4-24 against the dealer · Midnight dice game"),
        gettext_noop(
            "Keep a 1 and a 4, and outscore the dealer at the dice game Midnight. There are side "
            "bets, the odds are published, and the chips are play money."
        ),
    ),
    "how-to-play": Listing(
        gettext_noop("How to play Midnight (1-4-24): rules, strategy and odds"),
        gettext_noop(
            "The rules of the dice game Midnight, or 1-4-24, in a minute, with scoring, house "
            "rules, the best strategy and the exact odds of every score."
        ),
    ),
    "learn": Listing(
        gettext_noop("Learn 1-4-24 strategy · Midnight dice game"),
        gettext_noop(
            "Get better at the dice game Midnight, with the rules, daily puzzles and a coach that"
            " has solved 1-4-24."
        ),
    ),
    "explorer": Listing(
        gettext_noop("1-4-24 odds calculator: which dice to keep · Midnight dice game"),
        gettext_noop(
            "Enter any roll of the dice game Midnight, and see every keep ranked, with its exact "
            "odds of qualifying and of beating a score."
        ),
    ),
    "daily": Listing(
        gettext_noop("The Daily: six 1-4-24 puzzles a day · Midnight dice game"),
        gettext_noop(
            "Which dice would you keep? Six new strategy puzzles from the dice game Midnight "
            "every day, the same for everyone."
        ),
    ),
    "puzzles": Listing(
        gettext_noop("1-4-24 strategy puzzles · Midnight dice game"),
        gettext_noop(
            "Practise the dice game Midnight on puzzles at your own level, and see the odds "
            "behind the best keep."
        ),
    ),
    "about": Listing(
        gettext_noop("About this site · Midnight dice game"),
        gettext_noop(
            "Who runs this site for the dice game Midnight (1-4-24), how to reach them, and what it"
            " holds about a player."
        ),
    ),
}


def _listing(request: HttpRequest) -> Listing | None:
    route = request.resolver_match
    is_listed = route and route.view_name in PUBLIC and request.path == reverse(route.view_name)
    return PUBLIC[route.view_name] if route and is_listed else None


def context(request: HttpRequest) -> dict[str, object]:
    """A context processor, for the head of a page."""
    listing = _listing(request)
    canonical = listing and settings.URL and settings.URL + request.path
    return {"listing": listing and Listing(*map(_, listing)), "canonical": canonical}


class NoIndexMiddleware(MiddlewareMixin):
    """A header covers downloads too. robots.txt would not do: what it forbids can still be listed
    by its address, and chat apps that obey it would show no preview of a table's link.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not _listing(request):
            response["X-Robots-Tag"] = "noindex"
        return response


class PublicPages(Sitemap):  # type: ignore[type-arg]
    def items(self) -> list[str]:
        return list(PUBLIC)

    def location(self, item: str) -> str:
        return reverse(item)

    def get_protocol(self, protocol: str | None = None) -> str:
        return settings.URL.partition("://")[0] if settings.URL else super().get_protocol(protocol)

    def get_domain(self, site: Any = None) -> str:
        return settings.URL.partition("://")[2] if settings.URL else super().get_domain(site)


@same_for_everyone
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    index = reverse("sitemap")
    address = settings.URL + index if settings.URL else request.build_absolute_uri(index)
    rules = f"User-agent: *\nDisallow: {reverse('admin:index')}\n\nSitemap: {address}\n"
    return HttpResponse(rules, content_type="text/plain")


@same_for_everyone
@require_safe
def public_pages(request: HttpRequest) -> HttpResponse:
    return sitemap(request, {"pages": PublicPages})


urlpatterns = [path("robots.txt", robots), path("sitemap.xml", public_pages, name="sitemap")]
