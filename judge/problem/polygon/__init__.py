"""Polygon packages, full and standard."""
