"""Runs one command under limits and says what it used. Knows nothing of verdicts."""
