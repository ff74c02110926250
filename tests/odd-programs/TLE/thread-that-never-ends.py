import sys, threading
total = sum(map(int, sys.stdin.read().split()[1:]))
print(total, flush=True)
threading.Thread(target=threading.Event().wait).start()
