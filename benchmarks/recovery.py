"""How soon a page notices a bad network, and gets over it: `python -m benchmarks.recovery`."""

import random
import statistics
import tempfile
import time
from collections import defaultdict

from playwright.sync_api import sync_playwright

from tests.browser.steps import join, play, play_both, start, tap
from tests.support.programs import launch_chromium
from tests.support.proxy import Proxy
from tests.support.servers import Site

ROUNDS = 3

# Notes when the page first warns, and when it first shows each number of moves.
STOPWATCH = """
window.times = {};
const moves = () => document.getElementById("stage").dataset.moves?.split(" ").length;
document.addEventListener("stage:updated", () => (times[moves()] ??= Date.now()));
new MutationObserver(() => {
  if (document.getElementById("notice-text")?.textContent) times.warned ??= Date.now();
}).observe(document, {subtree: true, childList: true});
"""


def moment(page, name):
    return page.wait_for_function(f"() => times['{name}']").json_value() / 1000


def outages(visit, network, kind):
    """Yields a name and its seconds, from one timed game."""
    far = start(visit("/", network.url), "Invite a friend", "3 min + 2 s")
    near = join(visit, far)
    play_both(far, near, "7 b2 c a1")
    with network.fault(kind):
        tap(far, "0")
        time.sleep(3 + random.uniform(0, 1.5))  # so as not to fall in step with the page's tries
    returned = time.time()
    yield "own move in, after the network's return", moment(far, 5) - returned

    play(near, "d4")
    moment(far, 6)
    time.sleep(1 + random.uniform(0, 3))
    far.evaluate("delete times.warned")
    with network.fault(kind):
        began = time.time()
        yield "outage shown, after its start", moment(far, "warned") - began
        play(near, "5")
        time.sleep(random.uniform(0, 1.5))
    returned = time.time()
    yield "friend's move shown, after the network's return", moment(far, 7) - returned
    far.close()
    near.close()


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder) as site,
        Proxy(site) as network,
        sync_playwright() as driver,
    ):
        site.wait_for_engine()
        browser, results = launch_chromium(driver), defaultdict(list)

        def visit(path, base_url=site.url):
            page = browser.new_page(base_url=base_url)
            page.add_init_script(STOPWATCH)
            page.goto(path)
            return page

        for kind in ["drop", "502", "cut"] * ROUNDS:
            for name, seconds in outages(visit, network, kind):
                results[name, kind].append(seconds)
        for (name, kind), seconds in sorted(results.items()):
            print(f"{name}, {kind}: median {statistics.median(seconds):.1f} s", end="")
            print(f", worst {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
