import io, os, sys
class Held(io.IOBase):
    def __init__(self):
        self.parts = []
        self.write = self.parts.append
    def flush(self):
        os.write(1, "".join(self.parts).encode())
        self.parts.clear()
sys.stdout = Held()
print(sum(map(int, sys.stdin.read().split()[1:])))
