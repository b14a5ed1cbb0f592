"""The routes behind an editor's key."""
