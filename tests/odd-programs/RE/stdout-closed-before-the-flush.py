import os, sys
total = sum(map(int, sys.stdin.read().split()[1:]))
print(total)
os.close(1)
