"""Runs in which the solution talks to an interactor."""
