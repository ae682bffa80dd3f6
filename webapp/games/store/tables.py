"""Times are milliseconds since 1970. Enums are plain text, so a new member needs no migration."""

import sqlalchemy as sa

from ...storage.database import db

seats = sa.Table(
    "seats",
    db.metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("number", sa.SmallInteger, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("level", sa.String(20)),
    sa.Column("link_hash", sa.String(64)),
)

# The browsers that may play from each seat.
devices = sa.Table(
    "devices",
    db.metadata,
    sa.Column("seat_id", sa.ForeignKey("seats.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("visitor", sa.String(64), primary_key=True, index=True),
)

_due = sa.text("due_at IS NOT NULL")

games = sa.Table(
    "games",
    db.metadata,
    sa.Column("id", sa.String(20), primary_key=True),
    sa.Column("opponent", sa.String(20), nullable=False),
    sa.Column("seat_one_id", sa.ForeignKey("seats.id"), nullable=False, index=True),
    sa.Column("seat_two_id", sa.ForeignKey("seats.id"), nullable=False, index=True),
    sa.Column("rules", sa.String(20), nullable=False),
    sa.Column("start", sa.String, nullable=False),
    sa.Column("moves", sa.String, nullable=False),
    sa.Column("status", sa.String(20), nullable=False),
    sa.Column("ending", sa.String(20)),
    sa.Column("winner", sa.SmallInteger),
    sa.Column("rematch_id", sa.ForeignKey("games.id", ondelete="SET NULL"), index=True),
    *(sa.Column(name, sa.JSON, nullable=False) for name in ("clock", "offers", "score", "help")),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("updated_at", sa.BigInteger, nullable=False),
    sa.Column("due_at", sa.BigInteger),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("only_moves_since", sa.Integer, nullable=False),
    sa.Index("ix_games_due_at", "due_at", sqlite_where=_due, postgresql_where=_due),
)

reviews = sa.Table(
    "reviews",
    db.metadata,
    sa.Column("game_id", sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),  # of the game: an undo outdates its review
    sa.Column("verdicts", sa.JSON, nullable=False),
)
