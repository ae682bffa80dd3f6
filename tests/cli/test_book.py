from tests.cli.runner import run
from tests.engine.books import books_in
from webapp.engine import book
from webapp.engine.book_builder import BookBuilder
from webapp.rules import Rules


def test_a_stopped_build_resumes_and_ends_with_the_shipped_book(tmp_path):
    shipped = book.load(Rules.STANDARD)
    boards = [board for board in shipped if 16 - board.count(".") == book.DEPTH]
    # A crash that left five boards to do, in the middle of writing an entry.
    journal = "".join(f"{board} {shipped[board]};\n" for board in boards[5:]) + f"{boards[0]} 1"
    (tmp_path / "standard.journal").write_text(journal)

    searches = BookBuilder(Rules.STANDARD, tmp_path).search(threads=1)
    next(searches)
    searches.close()
    assert len(BookBuilder(Rules.STANDARD, tmp_path).pending) == 4

    assert run("book", "--rules", "standard", "--folder", tmp_path).exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["standard.txt.gz"]
    with books_in(tmp_path):
        assert book.load(Rules.STANDARD) == shipped


def test_a_folder_that_cannot_be_made_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    result = run("book", "--rules", "standard", "--folder", tmp_path / "file" / "books")
    assert result.exit_code == 1
    assert "Cannot write to" in result.stderr
