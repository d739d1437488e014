"""One solution over a problem's cases: schedule, decide, score."""
