"""Each on-disk format to the one `Problem`. Nothing above this knows the formats."""
