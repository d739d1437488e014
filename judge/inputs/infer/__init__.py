"""Guesses a grammar from example inputs."""
