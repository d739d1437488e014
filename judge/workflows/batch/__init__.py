"""`grade`: many people's submissions at once."""
