"""Alembic migrations of the bank."""
