"""Summaries of solve times, for each puzzle and each shelf, and the model learned from them."""
