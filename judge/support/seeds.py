"""Seeds that are the same everywhere."""

import hashlib


def seed_of(*parts: object) -> int:
    """A 31-bit seed, which generators in every language can take."""
    text = "/".join(map(str, parts)).encode(errors="backslashreplace")
    return int.from_bytes(hashlib.sha256(text).digest()[:4]) >> 1
