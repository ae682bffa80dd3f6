import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, join, play, play_both, press, says, start, state
from tests.support.people import AWKWARD_NAME, SHORT_GAME
from tests.support.servers import Site


@pytest.fixture
def host(page):
    return start(page, "Invite a friend")


def test_invite_play_watch_and_rematch(page, visit):
    page.get_by_label("Your name").fill(AWKWARD_NAME)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Invite link", exact=True)).to_have_value(re.compile("/g/"))
    expect(page.get_by_label("QR code")).to_be_visible()
    guest, watcher = join(visit, page, "Bob", **PHONE), visit(page.url)
    expect(page).to_have_title("Your turn · Against Bob · Quarto")
    expect(page.locator("#icon")).to_have_attribute("href", re.compile("icon-turn"))
    play_both(page, guest, SHORT_GAME)
    for other in (guest, watcher):
        says(other, f"Quarto! {AWKWARD_NAME} wins")
    expect(guest).to_have_title(f"{AWKWARD_NAME} wins · Against {AWKWARD_NAME} · Quarto")
    expect(page.locator("#icon")).to_have_attribute("href", re.compile("icon.svg"))
    first = page.url
    press(guest, "Rematch")
    press(page, "Accept")
    says(guest, "Pick a piece")
    says(page, "Bob is picking")
    assert page.url == guest.url != first
    expect(page.locator(".score")).to_have_text(["series score 1", "series score 0"])
    expect(watcher.get_by_role("link", name="Next game")).to_be_visible()


def test_copy_says_copied_only_when_it_worked(visit):
    page = start(visit(permissions=["clipboard-read", "clipboard-write"]), "Invite a friend")
    press(page, "Copy")
    expect(page.locator("[data-copy]")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.evaluate(
        """() => {
          navigator.clipboard.writeText = () => Promise.reject();
          document.execCommand = () => false;
        }"""
    )
    page.click("[data-copy]")
    expect(page.locator("[data-copy]")).to_have_text("Failed")


def test_share_hands_the_link_to_the_phones_share_sheet(host):
    host.add_init_script("navigator.share = async (data) => { window.shared = data.url }")
    host.reload()
    press(host, "Share")
    assert host.evaluate("shared") == host.url


def test_a_guest_sees_a_cancelled_invite_explain_itself(host, visit):
    guest = visit(host.url)
    press(host, "Cancel")
    expect(guest.get_by_role("heading", name="This invite was cancelled")).to_be_visible()


def test_offers_reach_the_opponent_and_their_screen_reader(host, visit):
    guest = join(visit, host, "Bob")
    play_both(host, guest, "7 b2 c")
    expect(host.locator("#announcer")).to_contain_text("Bob handed over tall blue hollow round")
    press(guest, "Takeback")
    press(host, "Accept")
    expect(guest.get_by_role("alert")).to_contain_text("Your friend accepted the takeback")
    says(guest, "Pick a piece")
    press(guest, "Offer draw")
    expect(host.locator("#announcer")).to_contain_text("Bob offers a draw")
    press(host, "Accept")
    expect(guest.locator("#announcer")).to_contain_text("Agreed by both players")


def test_the_page_shows_whether_the_opponent_is_here(host, visit):
    guest = join(visit, host)
    expect(host.locator(".presence")).to_have_text("here")
    guest.close()
    expect(host.locator(".presence")).to_have_text("away")


def test_a_sound_can_mark_my_turn(host, visit):
    guest = join(visit, host)
    guest.evaluate(
        """() => {
          window.tones = 0;
          Object.assign(OscillatorNode.prototype, {start: () => tones++, stop() {}});
        }"""
    )
    play_both(host, guest, "7 b2 c")
    assert guest.evaluate("tones") == 0
    press(guest, "Preferences")
    guest.get_by_label("Play a sound").check()
    play(host, "a1 0")
    says(guest, "Place this piece")
    assert guest.evaluate("tones") == 2  # one on switching it on


def test_the_clock_of_the_player_to_move_counts_down_through_empty_polls(page, visit):
    page.route("**/events", lambda route: route.abort())
    guest = join(visit, start(page, "Invite a friend", "3 min + 2 s"))
    play_both(page, guest, "7 b2 c")
    expect(page.get_by_role("timer")).to_have_text([re.compile(r"2:(5[0-4]|[0-4])"), "3:00"])


def test_eight_tabs_of_one_player_stay_in_step(host, visit):
    join(visit, host)
    tabs = [host.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(host.url)
    play(tabs[-1], "7")
    for tab in (host, *tabs):
        says(tab, "Your friend is placing")


def test_moves_come_by_stream_however_late_its_script_loads(host, visit):
    guest, held = join(visit, host), []
    guest.route("**/*seen=*", lambda route: route.abort())
    guest.route("**/hx-sse.min.js*", lambda route: held.append(route))
    guest.reload(wait_until="commit")
    guest.wait_for_timeout(500)
    held[0].continue_()
    says(guest, "is picking")
    play(host, "7")
    says(guest, "Place this piece")


@pytest.mark.parametrize("blockage", ["refused", "502", "hidden"])
def test_without_a_stream_the_page_polls(host, visit, blockage):
    guest = join(visit, host)
    if blockage == "hidden":
        guest.evaluate(
            """Object.defineProperty(document, "hidden", {value: true});
            document.dispatchEvent(new Event("visibilitychange"))"""
        )
    else:
        bad_gateway = blockage == "502"
        guest.route(
            "**/events", lambda r: r.fulfill(status=502, body="no") if bad_gateway else r.abort()
        )
        guest.reload()
    play(host, "7")
    expect(guest).to_have_title(re.compile("Your turn"))


def test_after_going_offline_the_page_says_so_then_catches_up(host, visit):
    guest = join(visit, host)
    guest.context.set_offline(True)
    expect(guest.get_by_role("alert")).to_contain_text("Connection lost")
    play(host, "7")
    guest.context.set_offline(False)
    says(guest, "Place this piece")
    expect(guest.locator("#notice-text")).to_be_empty()


def test_after_sleep_a_stream_that_died_silently_is_replaced(host, visit):
    guest = join(visit, host)
    # This stream opens, and then stays silent for ever.
    guest.add_init_script(
        """const real = fetch;
        window.fetch = (url, options) => {
          if (!url.endsWith("/events") || window.asleep) return real(url, options);
          window.asleep = true;
          const body = new ReadableStream({
            start: (stream) => (options.signal.onabort = () => stream.error(options.signal.reason)),
          });
          const headers = {"Content-Type": "text/event-stream"};
          return Promise.resolve(new Response(body, {headers}));
        }"""
    )
    with guest.expect_request("**/events"):
        guest.reload()
        play(host, "7")
    says(guest, "Place this piece")


class BadGateway(BaseHTTPRequestHandler):
    timeout = 1

    def do_GET(self):
        self.send_error(502)

    def log_message(self, *_):
        pass


def test_through_a_restart_and_a_502_the_board_stays_and_catches_up(visit, tmp_path):
    with Site(tmp_path) as site:
        host = start(visit(base_url=site.url), "Invite a friend")
        guest = join(visit, host)
        site.kill()
        with HTTPServer(("127.0.0.1", site.port), BadGateway) as proxy:
            threading.Thread(target=proxy.serve_forever, daemon=True).start()
            expect(guest.get_by_role("alert")).to_contain_text("not answering")
            proxy.shutdown()
        says(guest, "is picking")
        site.start()
        play(host, "7")
        says(guest, "Place this piece")
        expect(guest.locator("#notice-text")).to_be_empty()


def test_a_private_link_moves_a_seat_and_leaves_no_trace(host, visit, site):
    join(visit, host)
    game = host.url
    press(host, "Continue on another device")
    link = host.get_by_label("Your private link", exact=True).input_value()
    phone = visit(link, **PHONE)
    expect(phone).to_have_url(f"{game}/seat")
    press(phone, "Continue on this device")
    play(phone, "7")
    press(host, "Back to the game")
    says(host, "Your friend is placing")
    secrets = [link.partition("#")[2], host.context.cookies()[0]["value"]]
    assert "/seat" in site.log
    assert not any(secret in site.log for secret in secrets)


def test_with_cookies_blocked_the_guest_is_told_and_the_seat_stays_open(host, visit):
    guest = visit(host.url)
    guest.context.clear_cookies()
    press(guest, "Join")
    expect(guest.get_by_role("alert")).to_contain_text("blocking cookies")
    assert state(host)["status"] == "waiting"
