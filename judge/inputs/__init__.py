"""The input grammar: one declaration to validate, generate and shrink inputs by. Pure."""
