"""Games and a room in many states, and a crawl of the pages that they lead to."""

import re
from html import unescape

from .people import SHORT_GAME, play_both

UNLINKED = [
    *("/nowhere", "/review", "/me/friends", "/rules?step=4&piece=7", "/analysis?board=x"),
    *("/analysis?board=..1.....a0ef9..c&hand=7", "/puzzles/c466abfa?reveal=1"),
    *("/analysis?board=d..249..0.eb..67", "/proof?position=..1.....a0ef9..c+7&after=b2"),
    "/proof?position=..1.....a0ef9..c+7&after=b2&pictures=1",
]
_ID = re.compile(r"(?<=/)(?=\w*\d)\w+|(?<=/[gr]/)\w+|(?<==)[^&]*")


def shared_pages(host, guest, names):
    """Those that others may open too."""
    invite, cancelled, playing, over = (host.start("friend", name=names[0]) for _ in range(4))
    host.post(cancelled, "cancel")
    for game, moves in ((playing, "7 b2"), (over, SHORT_GAME)):
        guest.post(game, "join", name=names[1])
        play_both(game, host, guest, moves)
    guest.post(playing, "offer", offer="takeback")
    challenge = host.client.post(f"{over}/challenge").location
    calling = host.start(position="0..53..c9..e.... a squares colour,height manual", clock="blitz")
    room = host.client.post("/rooms", data={"name": names[0]}).location
    guest.client.post(f"{room}/join", data={"name": names[1]})
    host.client.post(f"{room}/round")
    guest.client.post(f"{room}/claim", data={"name": names[0]})
    return [invite, cancelled, playing, over, f"{over}/review?step=1", challenge, calling, room]


def own_pages(host):
    helped = host.start("computer", position="d..249..0.e...67 b")
    for aid in ("values", "hint"):
        assert host.post(helped, "help", aid=aid, on=1).status_code == 303
    links = [host.client.post(f"/me/{kind}").location for kind in ("link", "recovery")]
    seat = host.post(helped, "link", from_page=1).location
    return [
        "/",
        helped,
        f"{helped}/line",
        f"{helped}.png",
        f"{helped}/seat",
        seat,
        *links,
        *UNLINKED,
    ]


def crawl(person, starts):
    """The given pages, and those that they lead to. Of some that differ only in values, one."""
    seen, waiting = {_ID.sub("", path) for path in starts}, list(starts)
    for path in waiting:
        page = person.get(path, follow_redirects=True)
        if page.mimetype in ("text/html", "image/svg+xml"):
            yield path, page.text
            for link in map(unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', page.text)):
                if (kind := _ID.sub("", link)) not in seen:
                    seen.add(kind)
                    waiting.append(link)
