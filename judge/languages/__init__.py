"""From source to a runnable program, by the table in languages.yaml."""
