"""Builds an opening book: searches its deepest boards, then derives the rest from those."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..rules import Position, Rules
from . import book
from .solver import search_score
from .symmetry import distinct_boards


class BookBuilder:
    """Each search is logged to a journal beside the book, so an interrupted build can resume."""

    def __init__(self, rules: Rules, folder: Path) -> None:
        self.rules = rules
        self.folder = folder
        self.journal = folder / f"{rules}.journal"
        self.boards = self._unfinished_boards(book.DEPTH)
        self.scores = self._read_journal()

    @property
    def pending(self) -> list[Position]:
        return [position for position in self.boards if position.board_text not in self.scores]

    def search(self, threads: int) -> Iterator[Position]:
        """Search the pending boards, yielding each when its score is in the journal."""
        pending = self.pending
        self.folder.mkdir(parents=True, exist_ok=True)
        pool = ThreadPoolExecutor(threads)
        try:
            with self.journal.open("a", buffering=1) as journal:
                for position, score in zip(pending, pool.map(search_score, pending), strict=True):
                    # The semicolon tells a whole entry from one cut short by a crash.
                    journal.write(f"{position.board_text} {score};\n")
                    self.scores[position.board_text] = score
                    yield position
        finally:
            pool.shutdown(cancel_futures=True)

    def finish(self) -> Path:
        """Write the book, once nothing is pending."""
        for placed in reversed(range(book.DEPTH)):
            for position in self._unfinished_boards(placed):
                offers = map(position.play, position.legal_moves)
                self.scores[position.board_text] = -min(map(self._best_placement, offers))
        path = book.save(self.folder, self.rules, self.scores)
        self.journal.unlink()
        return path

    def _best_placement(self, position: Position) -> int:
        return max(
            len(position.empty_cells) if after.outcome else self.scores[book.key(after)]
            for after in map(position.play, position.legal_moves)
        )

    def _unfinished_boards(self, placed: int) -> list[Position]:
        positions = (Position(self.rules, board) for board in distinct_boards(self.rules, placed))
        return sorted((position for position in positions if not position.outcome), key=str)

    def _read_journal(self) -> dict[str, int]:
        text = self.journal.read_text(errors="replace") if self.journal.exists() else ""
        return {board: int(score) for board, score in re.findall(r"([\da-f.]{16}) (-?\d+);", text)}
