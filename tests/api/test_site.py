import re

import pytest
from pydantic import ValidationError

from lampwright.settings import Settings


def test_the_name_stays_text(client_with):
    page = client_with(site_name="<b>Tom & Jerry's</b>").get("/docs").text
    assert "&lt;b&gt;Tom &amp; Jerry" in page and "<b>" not in page


def test_a_logo_file_is_served_and_can_run_no_script(client_with, tmp_path):
    (logo := tmp_path / "Logo.SVG").write_text("<svg xmlns='http://www.w3.org/2000/svg'/>")
    response = client_with(site_logo=str(logo)).get("/site/logo")
    assert (response.mimetype, response.data) == ("image/svg+xml", logo.read_bytes())
    assert response.headers["Content-Security-Policy"] == "sandbox"
    assert client_with(site_logo="https://example.org/logo").get("/site/logo").status_code == 404


@pytest.mark.parametrize(
    ("accent", "light", "dark"),
    [("#FFF", "#686868", "#ffffff"), ("000000", "#000000", "#919191")],
)
def test_an_accent_changes_only_in_the_theme_where_it_is_unreadable(
    client_with, accent, light, dark
):
    sheet = client_with(site_accent=accent).get("/site/accent.css").text
    assert re.findall(r"#\w{6}", sheet) == [light, dark]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"site_accent": "red; }"}, "not a colour"),
        ({"site_logo": "missing.png"}, "cannot read"),
        ({"site_logo": "https://a; script-src */x"}, "must be an https"),
        ({"site_name": "a\x07"}, "a line of text"),
    ],
)
def test_a_bad_value_is_refused(setting, cause):
    with pytest.raises(ValidationError, match=cause):
        Settings(**setting)
