"""Evaluates the line on its input, and prints whether the system allowed it."""

import ctypes  # noqa: F401
import fcntl  # noqa: F401
import mmap  # noqa: F401
import os  # noqa: F401
import resource  # noqa: F401
import socket  # noqa: F401

try:
    exec(input())
    print("allowed")
except OSError:
    print("refused")
