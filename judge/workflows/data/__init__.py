"""A problem's test data: planned, made, validated and put in place."""
