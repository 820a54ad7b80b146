"""What a browser with nothing in its cache is sent on its way from home to a table."""

MOST_BYTES = 150_000


def test_a_first_visit_is_within_150_kilobytes_headers_and_all(person, record_property):
    ann, fetched = person("Ann"), []
    ann.context.on("requestfinished", lambda request: fetched.append(request.sizes()))
    ann.open("Start a table")
    ann.page.wait_for_load_state("networkidle")
    sent = sum(max(size["responseBodySize"], 0) + size["responseHeadersSize"] for size in fetched)
    record_property("first_visit", f"{sent} bytes in {len(fetched)} requests")
    assert MOST_BYTES / 5 < sent <= MOST_BYTES


def test_home_fits_a_small_phone_held_either_way(person):
    page = person("Ann").page
    page.goto("/")
    for width, height in (360, 640), (844, 390):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollHeight") == height
