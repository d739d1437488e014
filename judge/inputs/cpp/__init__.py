"""A grammar as a C++ program that validates inputs, and needs nothing else to build."""
