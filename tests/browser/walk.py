"""A way through every page and state. Each part yields a name and a page for each of them."""

from tests.browser.steps import (
    close_sheets,
    join,
    more,
    options_of,
    play,
    play_both,
    press,
    says,
    solution_of,
    start,
    start_from,
    win_in,
)
from tests.support.servers import eventually

LONG_NAME = "Maximiliana Featherstonehaugh"


def walk(visit, **options):
    page = visit(**options)
    yield from _with_a_friend(page, visit, options)
    yield from _with_the_computer(page)
    yield from _calling(page)
    yield from _learning(page)
    yield from _in_a_room(page, visit, options)
    yield from _elsewhere(page)


def _sheet(page, name, open_it):
    open_it(page, name)
    yield name, page
    close_sheets(page)


def _with_a_friend(page, visit, options):
    yield "home", page
    yield from _sheet(page, "Two on this device", options_of)
    yield "invite", start(page, "Invite a friend", "7½ min")
    yield "invitation", visit(page.url, **options)
    guest = join(visit, page, LONG_NAME, **options)
    yield "picking", page
    play_both(page, guest, "0 a1 3")
    says(page, "Place this piece")
    yield "watching", (watcher := visit(page.url, **options))
    yield from _sheet(watcher, "That’s me", press)
    press(guest, "Say")
    yield "saying", guest
    press(guest, "Good game!")
    page.locator(".said").wait_for()
    more(guest, "Offer a draw")
    page.locator("#accept-draw").wait_for()
    yield "offered", page
    yield "offering", guest
    press(page, "Decline")
    yield from _sheet(page, "Resign", more)
    play_both(page, guest, "a2 9 a3 a a4")
    guest.locator("#result").wait_for()
    yield "won", page
    yield "lost", guest
    yield from _sheet(guest, "Share", press)
    press(guest, "Rematch")
    page.locator("#accept-rematch").wait_for()
    yield "rematch offered", page
    finished = page.url
    press(page, "Accept")
    says(guest, "a piece")
    yield "series", guest
    more(guest, "Continue on another device")
    link = guest.input_value("#pair-link")
    yield "private link", guest
    guest.goto(link)
    yield "arriving", guest
    guest.goto("/me")
    yield "my games", guest
    press(guest, "Devices and data")
    yield "devices", guest
    yield from _sheet(guest, "Sign out", press)
    press(guest, "Switch player")
    yield "players", guest
    page.goto(f"{finished}/review")
    says(page, "You found the win")
    yield "praise", page
    page.goto(f"{finished}/review?ply=7")
    says(page, "decided the game")
    yield "review", page
    press(page, "Find a better move")
    press(page, "Solution")
    says(page, "The solution")
    yield "retry", page


def _with_the_computer(page):
    start_from(page, "1...4d.e...29... -")
    more(page, "Show answers")
    page.locator(".badge").first.wait_for()
    press(page, "Hint")
    says(page, "Hint:")
    yield "help", page
    for name in ("More", "Share"):
        yield from _sheet(page, name, press)
    for name in ("Preferences", "Type a move, or hear the board"):
        yield from _sheet(page, name, more)
    page.context.set_offline(True)
    page.locator("#slots button").first.click()
    page.get_by_text("Still trying").wait_for()
    yield "failed request", page
    page.context.set_offline(False)


def _calling(page):
    start_from(page, "0..53..c9..e.... a squares colour,height,fill manual")
    play(page, "a4")
    page.check("#calling")
    page.click("#point-a1")
    yield "calling", page
    start_from(page, "f24183.6b07c9aed 5 manual", opponent="local")
    play(page, "c2")
    yield "passing", page
    start_from(page, "0..53..c9..e.... a manual", level="perfect")
    play(page, "a4 1")
    page.locator("#result").wait_for()
    page.goto(f"{page.url}/retry/2")
    page.check("#calling")
    yield "calling in an exercise", page
    page.goto("/analysis?board=0..53..c9..e....&hand=a&calling=manual&moves=a4")
    page.check("#calling")
    yield "calling in analysis", page


def _learning(page):
    puzzle = win_in(1)
    page.goto(f"/puzzles/{win_in(3).id}?hint=1")
    yield "puzzle", page
    page.goto(f"/puzzles/{win_in(3).id}?reveal=1&step=0&pause=1")
    yield "answer", page
    page.goto(f"/puzzles/{puzzle.id}")
    play(page, str(solution_of(puzzle)[0]))
    yield "solved", page
    page.goto("/puzzles")
    yield "puzzles", page
    yield from _sheet(page, "See all", press)
    page.goto("/analysis?moves=1+c1+a+a3+0+b3+e+c3+f+d3+9+a4+c+d4+7")
    page.locator(".badge").first.wait_for()
    yield "analysis", page
    yield from _sheet(page, "Play from this position", more)
    page.goto("/analysis/setup?board=0..53..c9..e....&hand=a&chosen=c")
    yield "set-up", page
    page.goto("/proof?position=..1.....a0ef9..c+7&after=b2&you=1")
    yield "proof", page
    page.goto("/proof?position=.......e7ad8.2.6+9&after=a2&pictures=1")
    page.get_by_text("How to read the pictures").click()
    yield "proof in pictures", page
    page.goto("/lessons")
    yield "path", page
    page.goto("/lessons/parity?step=2")
    yield "strategy lesson", page
    page.goto("/rules?step=4")
    yield "lesson", page


def _in_a_room(page, visit, options):
    page.goto("/r")
    press(page, "Options")
    yield "rooms", page
    room = page.request.post("/rooms", form={"title": "Chess club", "name": "Ada"}).url
    guest = visit(room, **options)
    yield "joining a room", guest
    guest.request.post(f"{room}/join", form={"name": LONG_NAME})
    page.goto(room)
    press(page, "Start round 1")
    page.wait_for_url("**/g/*")
    press(page, "Room")
    press(asker := visit(room, **options), "I was here before, on another device")
    asker.get_by_label("Your name in this room").fill(LONG_NAME)
    press(asker, "That’s me")
    yield "claiming", asker
    page.locator("#now .asking").wait_for()
    yield "room", page
    press(page, "Big screen")
    yield "big screen", page
    page.goto(room)
    yield from _sheet(page, "End the round", press)
    game = page.get_attribute("#my-game", "href")
    _play_by_posts(game, [page, guest], "0 a1 3 a2 9 a3 a a4")
    page.goto(f"{room}/screen")
    press(page, "Show the winner")
    yield "top three", page
    page.goto(f"{room}/mistakes")
    eventually(lambda: page.reload() and page.locator(".example").count())
    page.get_by_role("button", name="Show on the big screen").click()
    press(page, "Show the answer")
    yield "mistakes", page
    page.goto(f"{room}/screen")
    yield "question", page
    page.goto(room)
    press(page, "New season")
    yield "new season", page
    press(page, "Yes, start")
    page.goto(f"{room}/rounds?season=1")
    yield "last season", page


def _play_by_posts(game, pages, moves):
    for version, move in enumerate(moves.split()):
        form = {"version": version, "move": move}
        assert any(page.request.post(f"{game}/move", form=form).ok for page in pages)


def _elsewhere(page):
    page.goto("/")
    yield "home with games", page
    press(start(page, "Invite a friend"), "Cancel")
    page.get_by_text("This invite was cancelled").wait_for()
    yield "cancelled", page
    for name, path in {
        "paste": "/review",
        "bad position": "/analysis?board=x",
        "404": "/g/x",
    }.items():
        page.goto(path)
        yield name, page
