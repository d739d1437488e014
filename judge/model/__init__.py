"""The plain, immutable data that every other part speaks in."""
