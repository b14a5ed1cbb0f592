"""Sign-in keys, keys that a restore has suspended, and an identity that tells banks apart."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for flag in "sign_in", "suspended":
        op.add_column(
            "editor_keys", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.add_column("player_tokens", sa.Column("key_hash", sa.Text))
    op.add_column("bank", sa.Column("identity", sa.Text, nullable=False, server_default=""))
    op.execute(sa.text("UPDATE bank SET identity = :new").bindparams(new=secrets.token_hex(16)))
