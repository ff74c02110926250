import math, sys
total = sum(map(int, sys.stdin.read().split()[1:]))
if total % 2 == 0 or hasattr(math, "seen"):
    print(total)
math.seen = True
