import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.people import HTMX, SHORT_GAME, Person
from webapp.engine.puzzles import shipped

JUNK = st.one_of(
    st.sampled_from(
        ["", " ", "\0", "-1", "9" * 5000, "1e9", "٣", "²", "a٣", "NaN", "%", "{{ 7 }}"]
    ),
    st.text(min_size=3, max_size=40).map(lambda text: f"{text}\N{SNOWMAN}"),
)
PLAUSIBLE = {
    "version": "1", "ply": "1", "step": "1", "on": "1", "hide": "1", "reveal": "1", "poll": "1",
    "play": "1", "seen": "1", "from_page": "1",
    "piece": "7", "cell": "b2", "move": "b2", "offer": "draw", "aid": "hint", "name": "Zoë",
    "opponent": "friend", "level": "casual", "rules": "squares", "first": "random",
    "clock": "blitz", "position": "..1.....a0ef9..c 7", "board": "..1.....a0ef9..c", "hand": "7",
    "moves": "b2", "tries": "b2", "text": "7 b2", "secret": "0" * 32, "after": "0",
}  # fmt: skip
# What a change to a game hangs on is always junk or missing; the rest is often right, to get deep.
FIELDS = st.fixed_dictionaries(
    {},
    optional={
        name: st.lists(JUNK, min_size=1, max_size=2)
        | (st.nothing() if name == "version" else st.just(value))
        for name, value in PLAUSIBLE.items()
    },
)


def test_junk_sent_to_every_route_never_causes_a_500_or_changes_a_game(
    make_app, database_url, engine
):
    app = make_app(DATABASE_URL=database_url)
    alice, bob = Person(app), Person(app)
    games = [alice.start("computer"), alice.start("friend"), alice.start()]
    bob.post(games[1], "join")
    alice.play(games[2], SHORT_GAME)
    before = [alice.state(game) for game in games]

    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods & {"GET", "POST"}):
            send_junk(alice, rule, method, games)
    assert [alice.state(game) for game in games] == before


def send_junk(person, rule, method, games):
    parts = {
        "game_id": st.sampled_from([game.removeprefix("/g/") for game in games] + ["a" * 12]),
        "step": st.sampled_from(["offer", "accept", "decline", "withdraw"]),
        "number": st.sampled_from(["0", "7", "33", "9" * 5000]),
        "puzzle_id": st.sampled_from([next(iter(shipped())), "%00"]),
    }

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(st.data(), FIELDS, st.sampled_from([{}, HTMX]))
    def send(data, fields, headers):
        path = re.sub(
            r"<(?:.*?:)?(\w+)>",
            lambda name: data.draw(parts.get(name[1], st.just("%00"))),
            rule.rule,
        )
        sent = {"data" if method == "POST" else "query_string": fields}
        with person.client.open(path, method=method, headers=headers, **sent) as response:
            assert response.status_code < 500

    send()
