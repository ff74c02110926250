import atexit, io, os, sys
sys.stdout = held = io.StringIO()
atexit.register(lambda: os.write(1, held.getvalue().encode()))
total = sum(map(int, sys.stdin.read().split()[1:]))
print(total)
