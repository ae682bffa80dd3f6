"""Notices left in a table, for instances that NOTIFY cannot reach, as behind a pooler."""

import sqlalchemy as sa

from .. import moment
from ..storage.database import db, read, transaction

KEPT = 60 * moment.SECOND

notices = sa.Table(
    "notices",
    db.metadata,
    sa.Column("txid", sa.BigInteger, nullable=False),
    sa.Column("sent_at", sa.BigInteger, nullable=False),
    sa.Column("text", sa.String, nullable=False),
)

# Transactions commit out of order, so "new" means unseen by the last reading's snapshot.
_UNSEEN = sa.text("""
    SELECT txid_current_snapshot()::text, array(
        SELECT text FROM notices
        WHERE sent_at > :since
          AND NOT txid_visible_in_snapshot(txid, CAST(:seen AS txid_snapshot))
        ORDER BY txid
    )""")


def posting(text: sa.BindParameter[str], *for_each: sa.FromClause) -> sa.Insert:
    sent_at = sa.bindparam("notice_at", callable_=lambda: moment.now(), type_=sa.BigInteger)
    row = sa.select(sa.func.txid_current(), sent_at, text).select_from(*for_each)
    return notices.insert().from_select(list(notices.c), row)


class Outbox:
    def __init__(self) -> None:
        self._seen = "1:1:"  # a snapshot from before any transaction
        self._cleared_at = 0

    def collect(self) -> list[str]:
        values = {"since": moment.now() - KEPT, "seen": self._seen}
        [(self._seen, texts)] = read(_UNSEEN, values)
        return list(texts)

    def tidy(self) -> None:
        if (now := moment.now()) - self._cleared_at > KEPT:
            self._cleared_at = now
            with transaction(one_statement=True) as within:
                within.execute(notices.delete().where(notices.c.sent_at < now - KEPT))
