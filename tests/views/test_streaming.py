import gzip
import threading
from random import Random

import pytest
from flask import Flask, current_app

from webapp.views.streaming import BEAT, MAX_BACKLOG_BYTES, Stream, event, respond


@pytest.fixture
def stream():
    return Stream()


@pytest.fixture
def client(stream):
    app = Flask(__name__)
    app.get("/")(lambda: respond(stream))
    return app.test_client()


def test_every_line_of_an_event_is_data():
    assert event("a\nb\r\nc\rd") == b"data: a\ndata: b\ndata: c\ndata: d\n\n"


@pytest.mark.parametrize(("coding", "unpack"), [("identity", bytes), ("gzip", gzip.decompress)])
def test_events_sent_before_the_response_starts_are_kept(stream, client, coding, unpack):
    for text in "one", "two", "one":
        stream.send(event(text))
    stream.end()
    stream.send(event("too late"))
    response = client.get("/", headers={"Accept-Encoding": coding})
    assert unpack(response.data) == b"data: one\n\ndata: two\n\ndata: one\n\n"


def test_a_new_pulse_reaches_a_reader_who_is_already_waiting(stream, client):
    stream.pulse = 3600
    stream.send(event("first"))
    parts = client.get("/").iter_encoded()
    assert next(parts) == event("first")
    threading.Timer(0.05, setattr, (stream, "pulse", 0.01)).start()
    assert next(parts) == BEAT


def test_a_client_that_falls_far_behind_is_cut_off(stream):
    for _ in range(5):
        stream.send(bytes(MAX_BACKLOG_BYTES // 4))
    assert stream.take() == ([], True)


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_closing_an_unread_response_calls_back_once_inside_the_app(stream, client, method):
    calls = []
    stream.on_close(lambda: calls.append(current_app.name))
    stream.send(event("unread"))
    response = client.open("/", method=method)
    response.close()
    response.close()
    assert calls == [client.application.name]


def test_every_callback_runs_though_one_fails_or_comes_late(stream):
    calls = []
    stream.on_close(lambda: 1 / 0)
    stream.on_close(lambda: calls.append("next"))
    with pytest.raises(ZeroDivisionError):
        stream.close()
    stream.on_close(lambda: calls.append("late"))
    assert calls == ["next", "late"]


def test_an_event_much_like_the_last_costs_few_bytes_even_after_heartbeats(stream, client):
    board, stream.pulse = Random(1).randbytes(4000).hex(), 0.001
    parts = client.get("/", headers={"Accept-Encoding": "gzip"}, buffered=False).iter_encoded()
    stream.send(event(board))
    sent = [next(parts) for _ in range(5)]
    stream.send(event(f"{board}!"))
    stream.end()
    sent += parts
    assert gzip.decompress(b"".join(sent)).replace(BEAT, b"") == event(board) + event(f"{board}!")
    assert len(sent[-1]) < max(map(len, sent)) / 10
