import gzip
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

GZIP = {"Accept-Encoding": "br, gzip, deflate"}
STYLES = "/static/css/midnight.css"


def source(name):
    return Path(finders.find(name)).read_bytes()


def test_a_stylesheet_comes_compressed_with_its_imports_in_order(client):
    response = client.get(STYLES, headers=GZIP)
    text = gzip.decompress(response.content)
    assert b"@import" not in text
    assert text.index(source("css/tokens.css")) < text.index(source("css/sideways.css"))
    assert response["Content-Type"] == "text/css; charset=utf-8"
    assert not response.cookies


def test_an_unchanged_file_is_not_sent_again(client):
    etag = client.get(STYLES, headers=GZIP)["ETag"]
    again = client.get(STYLES, headers=GZIP | {"If-None-Match": etag})
    other = client.get("/static/js/table.js", headers=GZIP | {"If-None-Match": etag})
    assert (again.status_code, again.content) == (304, b"")
    assert gzip.decompress(other.content) == source("js/table.js")


@pytest.mark.parametrize("accepted", ["", "identity", "gzip;q=0"])
def test_a_client_without_gzip_gets_the_file_as_it_is(client, accepted):
    response = client.get(STYLES, headers={"Accept-Encoding": accepted})
    assert b"".join(response) == source("css/midnight.css")
