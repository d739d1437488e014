"""Writes a problem as a Kattis/ICPC package."""
