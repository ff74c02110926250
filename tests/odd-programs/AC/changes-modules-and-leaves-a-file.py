import builtins, math, os, sys
total = sum(map(int, sys.stdin.read().split()[1:]))
print(total + hasattr(math, "seen") + hasattr(builtins, "seen") + ("seen" in os.environ) + len(os.listdir()))
math.seen = builtins.seen = os.environ["seen"] = "yes"
open("seen", "w").close()
exit()
