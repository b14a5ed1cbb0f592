"""Which puzzle runs on which day: series, their dailies, and an editor's changes to them."""
