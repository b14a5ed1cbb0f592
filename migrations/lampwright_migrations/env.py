"""Alembic's entry point. Lampwright hands it a connection that already holds the lock."""

from alembic import context

connection = context.config.attributes.get("connection")
if connection is None:
    raise SystemExit("Run `lampwright migrate`, which checks and locks the database first.")
context.configure(connection=connection, render_as_batch=True)
context.run_migrations()
