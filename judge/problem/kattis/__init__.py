"""Kattis/ICPC problem packages: the legacy format, and 2025-09 with its earlier labels."""
