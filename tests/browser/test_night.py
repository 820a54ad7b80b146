"""The end of the night, and the site on a home screen, in Chromium."""

from playwright.sync_api import expect

from tests.browser.conftest import PARTY_HOST
from tests.browser.players import gather, start_game
from tests.support.services import eventually

# Once the worker is active it serves every later navigation, though it may miss the open page.
IS_ACTIVE = """async () =>
    (await navigator.serviceWorker.getRegistration())?.active?.state === "activated"
"""
KEPT = """async () => {
    const [name, ...others] = await caches.keys();
    const requests = await (await caches.open(name)).keys();
    return [...others, ...requests.map(({ url }) => new URL(url).pathname)];
}"""


def square_up(page):
    return page.get_by_role("list", name="Square up").get_by_role("listitem")


def test_a_night_ends_for_its_players_its_leaver_and_its_big_screen(server, person):
    ann, bob, cy, television = map(person, ("Ann", "Bob", "Cy", "TV"))
    link = gather(ann, bob, cy)
    television.page.goto(f"{link}/tv")
    start_game(server, ann, bob, cy)
    for player, hand in (ann, "145555"), (bob, "145556"), (cy, "146666"):
        player.play(server, f"{hand}/{hand}")
    bob.sees("Cy takes")
    bob.leave()
    bob.page.wait_for_url("/")
    ann.tap("End game")
    ann.page.get_by_role("dialog").get_by_role("button", name="End game").click()
    expect(square_up(ann.page)).to_have_text(["You hand 10 to Cy", "Bob hands 10 to Cy"])
    expect(square_up(television.page)).to_have_count(2)

    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="CSV file").click()
    assert len(download.value.path().read_text().splitlines()) == 4

    ann.tap("Play again")
    cy.tap("Play again")
    start_game(server, ann, cy)
    assert ann.page.url == link
    bob.page.goto(link)
    bob.page.get_by_role("link", name="Standings and Square up").click()
    expect(square_up(bob.page)).to_have_text(["Ann hands 10 to Cy", "You hand 10 to Cy"])


def test_a_big_screen_asks_again_for_a_recap_that_did_not_come(server, person):
    ann, bob, television = map(person, ("Ann", "Bob", "TV"))
    link = gather(ann, bob)
    start_game(server, ann, bob)
    for player, hand in (ann, "145555"), (bob, "146666"):
        player.play(server, f"{hand}/{hand}")
    ann.end_game()
    ann.button("Play again").wait_for()
    television.page.route("**/night/tv?*", lambda route: route.abort())
    with television.page.expect_event("requestfailed"):
        television.page.goto(f"{link}/tv")
    television.sees("Adding up the night")
    television.context.set_offline(True)
    television.sees("Reconnecting")
    television.page.unroute("**/night/tv?*")
    television.context.set_offline(False)
    expect(square_up(television.page)).to_have_count(1)
    television.forgive("net::ERR_")


def test_chromium_finds_nothing_wrong_with_the_manifest(server, person):
    ann = person("Ann")
    ann.page.goto("/")
    devtools = ann.context.new_cdp_session(ann.page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"


def test_without_the_server_a_page_says_so_and_then_leads_back_to_the_table(server, person):
    ann = person("Ann")
    link = ann.open("Start a table")
    eventually(lambda: ann.page.evaluate(IS_ACTIVE))
    server.kill()
    try:
        ann.page.goto(link)
        heading = ann.page.get_by_role("heading", name="The lights are out")
        expect(heading).to_have_css("color", "rgb(243, 207, 122)")
    finally:
        server.start()
    ann.is_connected()
    assert ann.page.url == link
    ann.forgive("net::ERR_")


def test_what_the_worker_keeps_is_never_served_while_the_server_answers(server, person):
    ann = person("Ann")
    ann.page.goto("/")
    eventually(lambda: ann.page.evaluate(IS_ACTIVE))
    ann.open("Start a table")
    kept = ann.page.evaluate(KEPT)
    assert [path for path in kept if not path.startswith("/static/")] == ["/offline/"]
    texts = ann.page.evaluate(
        """async (paths) => {
            const cache = await caches.open((await caches.keys())[0]);
            for (const path of paths) await cache.put(path, new Response("stale"));
            return Promise.all(paths.map(async (path) => (await fetch(path)).text()));
        }""",
        kept,
    )
    assert "stale" not in texts


def test_over_plain_http_there_is_no_worker_and_nothing_misses_it(server, person):
    ann = person("Ann", base_url=f"http://{PARTY_HOST}:{server.port}")
    ann.open("Start a table")
    assert ann.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
