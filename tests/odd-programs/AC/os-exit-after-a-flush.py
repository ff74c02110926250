import os, sys
total = sum(map(int, sys.stdin.read().split()[1:]))
print(total, flush=True)
os._exit(0)
