"""Solving as a person would: one module for each technique, and the analysis that uses them."""
