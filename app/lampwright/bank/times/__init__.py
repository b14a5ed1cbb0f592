"""Summaries of solve times, for each puzzle and each shelf."""
