"""Results to the terminal and to files. The only part that prints."""
