import gzip
from itertools import islice

from tests.cli.runner import run
from webapp.engine import book, book_builder
from webapp.engine.book_builder import BookBuilder
from webapp.engine.symmetry import canonical
from webapp.rules import Rules


def test_a_stopped_build_resumes_and_ends_with_the_shipped_book(tmp_path, monkeypatch):
    title = book.Title(Rules.STANDARD, 1)
    builder = BookBuilder(title, tmp_path)
    searches = builder.search(threads=2)
    list(islice(searches, 50))
    searches.close()
    done = builder.journal.read_text().split()[::2]
    with builder.journal.open("a") as journal:  # A crash in the middle of writing an entry.
        journal.write(f"{builder.boards[-1]} 1")

    searched, search = [], book_builder.win_score
    monkeypatch.setattr(book_builder, "win_score", lambda at: searched.append(at) or search(at))
    assert run("book", "--rules=standard", "--traits=fill", "--folder", tmp_path).exit_code == 0
    assert len(done) > 50
    assert set(done).isdisjoint(canonical(title.variant, at.board) for at in searched)
    assert list(tmp_path.iterdir()) == [title.path_in(tmp_path)]
    built, shipped = (title.path_in(folder).read_bytes() for folder in (tmp_path, book.FOLDER))
    assert gzip.decompress(built) == gzip.decompress(shipped)


def test_a_folder_that_cannot_be_made_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    result = run("book", "--traits", "fill", "--folder", tmp_path / "file" / "books")
    assert result.exit_code == 1
    assert "Cannot write to" in result.stderr
