"""Hashes of text that are the same on every machine."""

from hashlib import blake2b


def digest(text: str, size: int) -> bytes:
    return blake2b(text.encode(), digest_size=size).digest()


def hash64(text: str) -> int:
    """Signed, so that it fits a database's integer column."""
    return int.from_bytes(digest(text, 8), signed=True)
