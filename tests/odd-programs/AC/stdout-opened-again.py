import sys
sys.stdout = open(1, "w", closefd=False)
print(sum(map(int, sys.stdin.read().split()[1:])))
