"""The input grammar: one declaration to validate, generate and shrink inputs by. Pure.

An input's way is: notation → grammar → columns of values → edit → text.
"""
