"""Lights Out: press tiles until all are dark."""
