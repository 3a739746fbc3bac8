import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urldefrag

import pytest
from lxml import html
from playwright.sync_api import expect

from browser_fixtures import DESKTOP, PHONE

MEASURES = """async () => {
  await document.fonts.ready;
  const sizes = [...document.querySelectorAll("main, .part")].map((each) => {
    return parseFloat(getComputedStyle(each).fontSize) * each.currentCSSZoom;
  });
  return {
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    smallest: Math.min(...sizes),
    fonts: [...document.fonts].some((font) => font.status === "loaded"),
  };
}"""


@pytest.fixture(scope="module", params=["gunfight", "starter"])
def site(request, built):
    return request.getfixturevalue("kit") if request.param == "gunfight" else built("starter", "--bleed")


@pytest.mark.parametrize(("width", "has_script"), [(PHONE, True), (PHONE, False), (DESKTOP, True)])
@pytest.mark.slow
def test_every_page_reads_from_a_file_with_nothing_from_outside(visit, site, width, has_script):
    page = visit("about:blank", width, java_script_enabled=has_script)
    for file in sorted(site.glob("*.html")):
        page.goto(file.as_uri())
        measures = page.evaluate(MEASURES)
        assert measures.pop("smallest") >= 14, file.name
        assert measures == {"overflow": 0, "fonts": True}, file.name
        buttons = page.locator(".roll-controls > button:first-of-type").count()
        assert buttons == (page.locator("[data-roll]").count() if has_script else 0), file.name
    assert page.errors == []
    assert all(address.startswith(f"{site.as_uri()}/") for address in page.requests_made)


def test_the_index_offers_every_file_with_pictures_and_diagrams(site):
    index = html.parse(site / "index.html")
    linked = {unquote(urldefrag(address).url) for address in index.xpath("//a/@href")} - {""}
    assert linked == {path.name for path in site.iterdir() if path.suffix in (".html", ".pdf")} - {"index.html"}
    for section in index.xpath("//section"):
        assert section.xpath(".//svg")
        assert {(site / address).is_file() for address in section.xpath(".//img[@alt]/@src")} == {True}


@pytest.fixture
def host(tmp_path, kit):
    """A static host with the kit under a sub-path. Like GitHub Pages, it lets any origin load its fonts."""

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Access-Control-Allow-Origin", "*")
            super().end_headers()

    (tmp_path / "games").mkdir()
    (tmp_path / "games/kit").symlink_to(kit)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.slow_but_first
@pytest.mark.parametrize("sandbox", ["allow-scripts", "allow-scripts allow-same-origin"])
def test_it_rolls_under_a_sub_path_in_a_sandboxed_frame(visit, host, write, sandbox):
    frame = f'<iframe sandbox="{sandbox}" src="games/kit/index.html" width="900" height="650"></iframe>'
    write("store.html", f'<link rel="icon" href="data:,">{frame}')
    page = visit(f"{host}/store.html")
    inside = page.frame_locator("iframe")
    inside.locator("#screen-playing-with-fire").get_by_role("link", name="Read online").click()
    inside.get_by_role("button", name="Roll").first.click()
    expect(inside.locator("tr[aria-current]")).to_have_count(1)
    expect(inside.locator("tr[aria-current] > th")).to_have_css("color", "rgb(255, 255, 255)")
    assert page.errors == []
    assert all(address.startswith(f"{host}/games/kit/") for address in page.requests_made[1:])
