"""Output against answer. Everything here streams, so memory does not grow with the output."""
