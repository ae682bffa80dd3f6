import pytest

from tests.cli.runner import run
from tests.engine.books import books_in

WIN = "2.1.....a0ef9..c 3"
DRAW = "..1.....a0ef9..c 7"
ANSWERS = [f"{WIN} win 1", f"{DRAW} draw -"]


def answers(result):
    return [line.rpartition(" ")[0] for line in result.stdout.splitlines()]


def test_each_position_gets_its_value_and_its_time():
    result = run("solve", "--cold", stdin=f"{WIN}\n{DRAW}\n")
    assert (result.exit_code, answers(result)) == (0, ANSWERS)
    assert float(result.stdout.split()[-1]) > 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_untidy_file_reads_the_same(tmp_path, encoding):
    text = f'# Two positions\r\n\r\n  "{WIN.upper()}" \r\n{DRAW.replace(" ", chr(9))} draw - 0.1'
    (tmp_path / "positions.txt").write_bytes(text.encode(encoding))
    result = run("solve", tmp_path / "positions.txt")
    assert (result.exit_code, answers(result)) == (0, ANSWERS)


def test_bad_lines_are_reported_by_number_and_the_rest_are_solved():
    result = run("solve", stdin=f"{WIN}\n\n..1 7\n0123............ -\n{DRAW}\n")
    assert (result.exit_code, answers(result)) == (1, ANSWERS)
    assert result.stderr.splitlines() == [
        "Line 3: A board has 16 cells, but “..1” has 3.",
        "Line 4: The game is over (row 1: four short red pieces).",
    ]


def test_no_book_searches_the_opening(tmp_path):
    with books_in(tmp_path):
        result = run("solve", "--no-book", "--rules", "squares", stdin=".c...a......d... 1")
    assert answers(result) == [".c...a......d... 1 draw -"]


def test_the_traits_option_changes_the_value_but_not_the_columns():
    assert answers(run("solve", "--traits", "shape", stdin=WIN)) == [f"{WIN} draw -"]


@pytest.mark.parametrize("options", [[], ["--rules", "squares"], ["--traits", "fill"]])
def test_a_position_that_names_its_variant_keeps_it_when_the_output_is_fed_back(options):
    lines = [
        ".21....843.6..c. b squares",
        ".21....843.6..c. b standard",
        "0123............ - manual last=d1",
    ]
    first = run("solve", *options, stdin="\n".join(lines))
    assert [line.split()[-2:] for line in answers(first)] == [
        ["win", "5"],
        ["draw", "-"],
        ["win", "0"],
    ]
    assert answers(run("solve", *options, stdin=first.stdout)) == answers(first)
