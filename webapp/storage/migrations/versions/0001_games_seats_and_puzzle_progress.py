"""Games, seats and puzzle progress"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "seats",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("level", sa.String(length=20), nullable=True),
        sa.Column("link_hash", sa.String(length=64), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seats")),
    )
    op.create_table(
        "solved_puzzles",
        sa.Column("visitor", sa.String(length=64), nullable=False),
        sa.Column("puzzle_id", sa.String(length=16), nullable=False),
        sa.PrimaryKeyConstraint("visitor", "puzzle_id", name=op.f("pk_solved_puzzles")),
    )
    op.create_table(
        "devices",
        sa.Column("seat_id", sa.Integer(), nullable=False),
        sa.Column("visitor", sa.String(length=64), nullable=False),
        sa.ForeignKeyConstraint(
            ["seat_id"], ["seats.id"], name=op.f("fk_devices_seat_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("seat_id", "visitor", name=op.f("pk_devices")),
    )
    op.create_index("ix_devices_visitor", "devices", ["visitor"])

    op.create_table(
        "games",
        sa.Column("id", sa.String(length=12), nullable=False),
        sa.Column("opponent", sa.String(length=20), nullable=False),
        sa.Column("rules", sa.String(length=20), nullable=False),
        sa.Column("start", sa.String(), nullable=False),
        sa.Column("moves", sa.String(), nullable=False),
        sa.Column("status", sa.String(length=20), nullable=False),
        sa.Column("ending", sa.String(length=20), nullable=True),
        sa.Column("winner", sa.SmallInteger(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("updated_at", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("only_moves_since", sa.Integer(), nullable=False),
        sa.Column("seat_one_id", sa.Integer(), nullable=False),
        sa.Column("seat_two_id", sa.Integer(), nullable=False),
        sa.Column("clock", sa.String(length=20), nullable=False),
        sa.Column("time_used_one", sa.Integer(), nullable=False),
        sa.Column("time_used_two", sa.Integer(), nullable=False),
        sa.Column("ticking_since", sa.BigInteger(), nullable=True),
        sa.Column("offer", sa.String(length=20), nullable=True),
        sa.Column("offered_by", sa.SmallInteger(), nullable=True),
        sa.Column("answer", sa.String(length=20), nullable=True),
        sa.Column("answered_by", sa.SmallInteger(), nullable=True),
        sa.Column("rematch_id", sa.String(length=12), nullable=True),
        sa.Column("earlier_points_one", sa.Double(), nullable=False),
        sa.Column("earlier_points_two", sa.Double(), nullable=False),
        sa.Column("show_dangers", sa.Boolean(), nullable=False),
        sa.Column("show_values", sa.Boolean(), nullable=False),
        sa.Column("hinted_version", sa.Integer(), nullable=True),
        sa.Column("used_help", sa.Boolean(), nullable=False),
        sa.Column("used_undo", sa.Boolean(), nullable=False),
        sa.Column("review", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["rematch_id"], ["games.id"], name=op.f("fk_games_rematch_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(["seat_one_id"], ["seats.id"], name=op.f("fk_games_seat_one_id")),
        sa.ForeignKeyConstraint(["seat_two_id"], ["seats.id"], name=op.f("fk_games_seat_two_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_games")),
    )
    op.create_index("ix_games_rematch_id", "games", ["rematch_id"])
    op.create_index("ix_games_seat_one_id", "games", ["seat_one_id"])
    op.create_index("ix_games_seat_two_id", "games", ["seat_two_id"])
