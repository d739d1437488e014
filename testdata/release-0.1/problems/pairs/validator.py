assert len(input().split()[1]) != 3
