"""From a click in one browser to the changed board in another: `python -m benchmarks.screen`."""

import tempfile

from playwright.sync_api import sync_playwright

from benchmarks.traffic import drawn_game, spread
from tests.browser.steps import join, play_both, start
from tests.support.programs import launch_chromium
from tests.support.servers import Site

# Notes when each click is made, and when the frame that shows each revision begins.
STOPWATCH = """
window.clicks = {};
window.shown = {};
const revision = () => Number(document.getElementById("stage")?.dataset.revision);
addEventListener("click", () => (clicks[revision() + 1] = Date.now()), true);
document.addEventListener("stage:updated", () => {
  const current = revision();
  requestAnimationFrame(() => (shown[current] ??= Date.now()));
});
"""


def main():
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as driver:
        site.wait_for_engine()
        browser, seconds = launch_chromium(driver), []

        def visit(path):
            page = browser.new_page(base_url=site.url)
            page.add_init_script(STOPWATCH)
            page.goto(path)
            return page

        for _ in range(6):
            host = start(visit("/"), "Invite a friend")
            guest = join(visit, host)
            play_both(host, guest, " ".join(drawn_game()))
            host.wait_for_timeout(500)
            for mover, other in ((host, guest), (guest, host)):
                clicks, shown = mover.evaluate("clicks"), other.evaluate("shown")
                seconds += [(shown[key] - clicks[key]) / 1000 for key in clicks if key != "1"]
            host.close()
            guest.close()
        print(spread(seconds))


if __name__ == "__main__":
    main()
