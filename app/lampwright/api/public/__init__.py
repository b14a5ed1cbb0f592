"""The routes that need no key or token."""
