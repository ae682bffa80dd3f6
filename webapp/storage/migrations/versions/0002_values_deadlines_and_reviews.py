"""A column for each value of a game, its deadline, numbered seats, and a table for reviews"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_VALUES = ("clock", "offers", "score", "help")
_REPLACED = """pace time_used_one time_used_two ticking_since offer offered_by answer answered_by
    earlier_points_one earlier_points_two show_dangers show_values hinted_version used_help
    used_undo review""".split()

_ALLOWANCES = {"blitz": 180_000, "tournament": 450_000}
_INVITE_LIFE = 30 * 24 * 60 * 60 * 1000


def upgrade() -> None:
    op.alter_column("games", "clock", new_column_name="pace")
    op.add_column("games", sa.Column("due_at", sa.BigInteger()))
    for name in _VALUES:
        op.add_column("games", sa.Column(name, sa.JSON()))
    op.add_column("seats", sa.Column("number", sa.SmallInteger()))
    _number_seats()
    _gather_values()

    op.create_table(
        "reviews",
        sa.Column("game_id", sa.String(length=20), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("verdicts", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_reviews_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_reviews")),
    )
    op.execute("INSERT INTO reviews SELECT id, version, review FROM games WHERE review IS NOT NULL")

    with op.batch_alter_table("games") as games:
        for name in _REPLACED:
            games.drop_column(name)
        for name in _VALUES:
            games.alter_column(name, nullable=False)
        for name in ("id", "rematch_id"):
            games.alter_column(name, type_=sa.String(length=20))
    with op.batch_alter_table("seats") as seats:
        seats.alter_column("number", nullable=False)
    due = sa.text("due_at IS NOT NULL")
    op.create_index("ix_games_due_at", "games", ["due_at"], sqlite_where=due, postgresql_where=due)

    op.create_table(
        "notices",
        sa.Column("txid", sa.BigInteger(), nullable=False),
        sa.Column("sent_at", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
    )


def _number_seats() -> None:
    """Seat 2 is the computer's, an open one, "Player 2" on one device, or else the newer one."""
    op.execute(
        """UPDATE seats SET number = 2, name = '' WHERE level IS NOT NULL
        OR NOT EXISTS (SELECT 1 FROM devices WHERE seat_id = seats.id)"""
    )
    for number in (1, 2):
        op.execute(
            f"""UPDATE seats SET number = {number}, name = '' WHERE name = 'Player {number}'
            AND id IN (SELECT seat_one_id FROM games WHERE opponent = 'local'
                UNION SELECT seat_two_id FROM games WHERE opponent = 'local')"""
        )
    for own, other in (("one", "two"), ("two", "one")):
        op.execute(
            f"""UPDATE seats SET number = 1 WHERE number IS NULL AND id IN (
                SELECT seat_{own}_id FROM games JOIN seats other ON other.id = seat_{other}_id
                WHERE other.number = 2 OR (other.number IS NULL AND seat_{own}_id < other.id))"""
        )
    op.execute("UPDATE seats SET number = 2 WHERE number IS NULL")


def _gather_values() -> None:
    connection = op.get_bind()
    games = sa.Table("games", sa.MetaData(), autoload_with=connection)
    batch = sa.select(games).order_by(games.c.id).limit(1000)
    update = games.update().where(games.c.id == sa.bindparam("game_id"))
    last = ""
    while rows := connection.execute(batch.where(games.c.id > last)).all():
        connection.execute(update, [_values_of(row) for row in rows])
        last = rows[-1].id


def _values_of(game: Any) -> dict[str, Any]:
    answers = []
    if game.answer:
        verb, kind = game.answer.split("_")
        answers.append({"kind": kind, "to": 3 - game.answered_by, "accepted": verb == "accepted"})
    return {
        "game_id": game.id,
        "due_at": _due_at(game),
        "clock": {
            "pace": game.pace,
            "used": [game.time_used_one, game.time_used_two],
            "since": game.ticking_since,
            "spent": [0] * len(game.moves.split()) if game.pace in _ALLOWANCES else [],
        },
        "offers": {
            "open": game.offer and {"kind": game.offer, "by": game.offered_by},
            "answers": answers,
        },
        "score": [game.earlier_points_one, game.earlier_points_two],
        "help": {
            "dangers": game.show_dangers,
            "values": game.show_values,
            "hinted_version": game.hinted_version,
            "used": game.used_help,
            "undone": game.used_undo,
        },
    }


def _due_at(game: Any) -> Any:
    if game.status == "waiting":
        return game.created_at + _INVITE_LIFE
    if game.ticking_since is not None:
        picks = sum(char not in ". -" for char in game.start)
        picks += sum(len(move) == 1 for move in game.moves.split())
        used = game.time_used_two if picks % 2 else game.time_used_one
        return game.ticking_since + _ALLOWANCES[game.pace] - used
    # The sweeper looks at each of these once, and plays for the computer if it is to move.
    return game.updated_at if game.status == "playing" and game.opponent == "computer" else None
