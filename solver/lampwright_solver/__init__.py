"""Pure puzzle logic."""
