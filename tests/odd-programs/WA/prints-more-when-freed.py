import sys
class Noisy:
    def __del__(self):
        print("freed")
kept = Noisy()
total = sum(map(int, sys.stdin.read().split()[1:]))
print(total)
