import subprocess
import sys
from contextlib import suppress

import pytest

from tests.cli.runner import run

LIMIT = 65_536
WIN = "2.1.....a0ef9..c 3"


@pytest.mark.parametrize("command", ["solve", "play", "bot"])
def test_a_line_is_refused_without_waiting_for_its_end(command):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-m", "webapp.cli", command], **pipes) as process:
        with suppress(BrokenPipeError):
            process.stdin.write(b"y" * 4 * LIMIT)
        assert process.wait(timeout=30) in (1, 2)
        [message] = process.stderr.read().decode().splitlines()
    assert "is longer than" in message


@pytest.mark.parametrize("ending", ["\n", "\r\n", ""])
def test_a_line_of_the_greatest_length_is_read(ending):
    assert run("solve", stdin=WIN.ljust(LIMIT) + ending).stdout.startswith(f"{WIN} win 1")


def test_solve_answers_the_lines_before_a_long_one_and_stops_there():
    result = run("solve", stdin=f"{WIN}\n{WIN.ljust(LIMIT + 1)}\n{WIN}\n")
    assert (result.exit_code, result.stdout.count(WIN)) == (1, 1)
    assert result.stderr == "Error: Line 2 of the input is longer than 65,536 characters.\n"


def test_play_still_prints_the_record():
    result = run("play", "--two-players", stdin="7\nb2\n" + "y" * (LIMIT + 1))
    assert result.exit_code == 1
    assert result.stdout.endswith("Game record: 7 b2\n")


@pytest.mark.parametrize("command", ["puzzles", "book"])
def test_a_file_to_resume_from_is_refused_and_left_alone(tmp_path, command):
    path = tmp_path / "standard-4.journal"
    path.write_text("y" * (LIMIT + 1))
    result = run(command, *(["--file", path] if command == "puzzles" else ["--folder", tmp_path]))
    assert result.exit_code == 1
    assert f"Line 1 of {path} is longer than 65,536 characters." in result.stderr
    assert path.stat().st_size == LIMIT + 1
