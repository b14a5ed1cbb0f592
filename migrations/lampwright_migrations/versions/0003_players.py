"""Players, their solves, and their groups. No solve's row is rewritten."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_players()
    _give_solves_owners()
    _add_groups()


def _add_players() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("external_id", sa.Text),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("solves", sa.Integer, nullable=False),
        sa.UniqueConstraint("external_id", name="players_external_id"),
    )
    op.add_column("bank", sa.Column("players", sa.BigInteger, nullable=False, server_default="0"))
    op.create_table(
        "player_tokens",
        sa.Column("hash", sa.Text, primary_key=True),
        _player("player_tokens"),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_index("player_tokens_by_player", "player_tokens", ["player_id"])
    op.create_table(
        "player_progress",
        _player("player_progress", primary_key=True),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )


def _give_solves_owners() -> None:
    # Alembic would copy the whole table on SQLite to add a foreign key.
    op.execute(
        "ALTER TABLE solves ADD COLUMN player_id TEXT "
        "CONSTRAINT solves_player REFERENCES players (id)"
    )
    op.add_column(
        "solves", sa.Column("disowned", sa.Boolean, nullable=False, server_default=sa.false())
    )
    _index_where_set(
        "solves_by_player", "solves", "player_id", "player_id solved_at puzzle_id attempt"
    )
    op.create_table(
        "first_solves",
        _player("first_solves", primary_key=True),
        sa.Column("puzzle_id", sa.Text, primary_key=True),
        sa.Column("solved_at", sa.BigInteger, nullable=False),
        sa.Column("attempt", sa.Text, nullable=False),
        sa.Column("time_ms", sa.Integer, nullable=False),
        sa.Column("hints", sa.Integer, nullable=False),
        sa.Column("shelf", sa.Text),
    )
    _index_where_set("first_solves_by_puzzle", "first_solves", "shelf", "puzzle_id time_ms")
    _index_where_set("first_solves_by_shelf", "first_solves", "shelf", "shelf time_ms")


def _add_groups() -> None:
    op.create_table(
        "player_groups",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("invite", sa.Text, nullable=False),
        sa.UniqueConstraint("invite", name="player_groups_invite"),
    )
    in_group = sa.ForeignKey("player_groups.id", name="group_members_group")
    op.create_table(
        "group_members",
        sa.Column("group_id", sa.Text, in_group, primary_key=True),
        _player("group_members", primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
    )
    op.create_index("group_members_by_player", "group_members", ["player_id"])


def _player(table: str, *, primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey("players.id", name=f"{table}_player")
    return sa.Column("player_id", sa.Text, key, nullable=False, primary_key=primary_key)


def _index_where_set(name: str, table: str, column: str, columns: str) -> None:
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, columns.split(), sqlite_where=is_set, postgresql_where=is_set)
