"""One solution over a problem's cases. Start reading at grader.py."""
