"""Scripts take their words from the page, and their imports are cached like any static file."""

import json
import re

from playwright.sync_api import expect

from tests.browser.steps import (
    more,
    play,
    prefer,
    start,
    start_from,
    tap,
)
from tests.support.servers import REPOSITORY

WORDS = re.compile(r'(?<=id="words">).*?(?=</script>)')


def test_scripts_speak_and_listen_in_the_pages_language(page):
    french = {"confirmCell": "Encore {cell}", "ask.row": "rang {name}", "row": "{name} → {cells}"}

    def translate(route):
        response = route.fetch()
        body = WORDS.sub(lambda found: json.dumps(json.loads(found[0]) | french), response.text())
        route.fulfill(response=response, body=body)

    play(start(page, "Two on this device"), "7")
    page.route(page.url, translate)
    page.reload()
    prefer(page, "Confirm my moves")
    tap(page, "b2")
    expect(page.get_by_role("alert")).to_have_text("Encore b2")
    more(page, "Type a move, or hear the board")
    page.locator("#typed-move").press_sequentially("Rang 3\n")
    expect(page.locator("#readout")).to_contain_text("3 → a3, empty")


def test_every_word_that_a_script_names_is_on_the_page(page):
    source = "".join(path.read_text() for path in (REPOSITORY / "static/js").iterdir())
    named = set(re.findall(r'\bword\("(\w+)"', source))
    assert named
    assert named <= set(json.loads(page.text_content("#words")))


def test_every_module_loads_once_and_is_cached_for_good(visit):
    page, modules = visit("/puzzles"), []
    page.on("response", lambda reply: "/scripts/" in reply.url and modules.append(reply))
    start_from(page, "................ -", opponent="local")
    names = [module.url.rpartition("/")[2] for module in modules]
    assert "stage.js" in names
    assert len(names) == len(set(names))
    assert all("immutable" in module.headers["cache-control"] for module in modules)
    outdated = page.request.get("/scripts/other/stage.js")
    assert (outdated.ok, "immutable" in outdated.headers["cache-control"]) == (True, False)
