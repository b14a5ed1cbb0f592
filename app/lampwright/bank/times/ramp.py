"""Moved."""

from lampwright.bank.times.timings import ramp

__all__ = ["ramp"]
