import sys
total = sum(map(int, sys.stdin.read().split()[1:]))
print(total)
sys.exit("done")
